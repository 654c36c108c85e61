// All that the list of sessions can do without.

export { AddRepoDialog } from './dashboard/add-repo-dialog.tsx';
export { OptionsDialog } from './dashboard/options-dialog.tsx';
export { Peek } from './dashboard/peek.tsx';
export { GridPage } from './grid/grid-page.tsx';
export { PanelHost } from './panel-host.tsx';
export { ProcessSidebar } from './processes/process-sidebar.tsx';
export { SearchPage } from './search/search-page.tsx';
export { RemovalQuestion } from './sessions/removal-question.tsx';
export { SessionPage } from './sessions/session-page.tsx';
export { TicketsPage } from './tickets/tickets-page.tsx';
