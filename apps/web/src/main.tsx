import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './theme/symbols.css';
import './theme/tokens.css';
import './theme/base.css';
import './ui/ui.css';
import './ui/page.css';
import './ui/panel.css';
import './sessions/sessions.css';
import './commands/commands.css';
import './compose/compose.css';
import './dashboard/dashboard.css';
import './dashboard/session-row.css';
import './reply/reply.css';
import './theme/phone.css';
import { BackendContext, createQueryClient } from '@roam/dashboard/backend';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import { router } from './app.tsx';
import { followUpgrades } from './install/upgrade.ts';
import { hasWorker, startWorker } from './install/worker.ts';
import { loadRest } from './later.tsx';
import { followKeyboard, isPhone } from './phone.ts';
import { shareId } from './server/api.ts';
import { backend } from './server/backend.ts';
import { connection } from './server/live-sessions.ts';

followUpgrades();
if (isPhone()) followKeyboard();
// A guest has nothing to install. Without its worker the app still works, while it is online.
if (shareId) document.querySelector('link[rel="manifest"]')?.remove();
else if (hasWorker) startWorker((to) => router.navigate({ to })).catch(() => {});

// A key must never find its dialog still loading.
if (isPhone()) start();
else loadRest().then(start, start);
addEventListener('pointerdown', () => connection.get().state === 'live' && loadRest().catch(() => {}));

function start(): void {
  createRoot(document.getElementById('root') as HTMLElement).render(
    <BackendContext value={backend}>
      <QueryClientProvider client={createQueryClient()}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </BackendContext>,
  );
}
