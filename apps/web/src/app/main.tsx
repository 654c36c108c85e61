import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import '../ui/styles/symbols.css';
import '../ui/styles/tokens.css';
import '../ui/styles/base.css';
import '../ui/styles/controls.css';
import '../ui/styles/notices.css';
import '../ui/styles/overlays.css';
import '../ui/styles/page.css';
import '../ui/styles/panel.css';
import '../features/sessions/sessions.css';
import '../features/machines/machines.css';
import '../features/palette/palette.css';
import '../features/compose/compose.css';
import '../pages/dashboard/dashboard.css';
import '../pages/dashboard/session-row.css';
import '../features/reply/reply.css';
import '../pages/session/session.css';
import './phone.css';
import { BackendContext, createQueryClient } from '@roam/dashboard/backend';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import { backend } from '../api/backend.ts';
import { connection } from '../api/live-sessions.ts';
import { startServiceWorker, supportsServiceWorker } from '../features/install/service-worker.ts';
import { reloadOnUpgrade } from '../features/install/upgrade.ts';
import { shareId } from '../ui/address.ts';
import { MenuPopoverContext } from '../ui/menu-button.tsx';
import { fitPageAboveKeyboard, isPhone } from '../ui/phone.ts';
import { lazyComponent, loadLazyChunk } from './lazy.tsx';
import { router } from './router.tsx';

reloadOnUpgrade();
if (isPhone()) fitPageAboveKeyboard();
// Guests cannot install the app. If the service worker fails to start, the app still works while it is online.
if (shareId) document.querySelector('link[rel="manifest"]')?.remove();
else if (supportsServiceWorker) startServiceWorker((to) => router.navigate({ to })).catch(() => {});

// With a keyboard, load everything before rendering, so that a shortcut never opens a dialog that is still loading.
// A guest's first screen is not the session list, and needs everything too.
if (isPhone() && !shareId) start();
else loadLazyChunk().then(start, start);
addEventListener('pointerdown', () => {
  if (connection.get().state === 'live') loadLazyChunk().catch(() => {});
});

function start(): void {
  createRoot(document.getElementById('root') as HTMLElement).render(
    <BackendContext value={backend}>
      <QueryClientProvider client={createQueryClient()}>
        <MenuPopoverContext value={lazyComponent('MenuPopover')}>
          <RouterProvider router={router} />
        </MenuPopoverContext>
      </QueryClientProvider>
    </BackendContext>,
  );
}
