// The components that the first screen, the session list, does not need. They load as one chunk: see lazy.tsx.

export { AddRepoDialog } from '../features/dispatch/add-repo-dialog.tsx';
export { AdoptDialog } from '../features/dispatch/adopt-dialog.tsx';
export { OptionsDialog } from '../features/dispatch/options-dialog.tsx';
export { ProcessSidebar } from '../features/processes/process-sidebar.tsx';
export { RemovalHost } from '../features/sessions/removal-host.tsx';
export { ArchivePage } from '../pages/archive/archive-page.tsx';
export { Peek } from '../pages/dashboard/peek.tsx';
export { GridPage } from '../pages/grid/grid-page.tsx';
export { SearchPage } from '../pages/search/search-page.tsx';
export { SessionPage } from '../pages/session/session-page.tsx';
export { TicketsPage } from '../pages/tickets/tickets-page.tsx';
export { MenuPopover } from '../ui/menu-popover.tsx';
export { GuestGate } from './guest-gate.tsx';
export { PanelHost } from './panel-host.tsx';
