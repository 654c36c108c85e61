import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './theme/symbols.css';
import './theme/tokens.css';
import './theme/base.css';
import './ui/ui.css';
import './ui/page.css';
import './sessions/sessions.css';
import './commands/commands.css';
import './compose/compose.css';
import './dashboard/dashboard.css';
import './dashboard/session-row.css';
import './reply/reply.css';
import { BackendContext, createQueryClient } from '@roam/dashboard/backend';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import { router } from './app.tsx';
import { backend } from './server/backend.ts';

createRoot(document.getElementById('root') as HTMLElement).render(
  <BackendContext value={backend}>
    <QueryClientProvider client={createQueryClient()}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </BackendContext>,
);
