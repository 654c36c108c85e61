import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './theme/symbols.css';
import './theme/tokens.css';
import './theme/base.css';
import './ui/ui.css';
import './sessions/sessions.css';
import { RouterProvider } from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import { router } from './app.tsx';

createRoot(document.getElementById('root') as HTMLElement).render(<RouterProvider router={router} />);
