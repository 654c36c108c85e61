import { ConversationView } from './conversation/conversation-view.tsx';
import { FindView } from './find/find-view.tsx';
import { HistoryView } from './find/history-view.tsx';
import { SearchView } from './find/search-view.tsx';
import { ReviewView } from './review/review-view.tsx';
import { TicketsView } from './tickets/tickets-view.tsx';
import type { Command, View, ViewProps } from './ui/controls.ts';
import { PagerView } from './ui/pager-view.tsx';
import { KeysFooter } from './ui/prompt-footers.tsx';
import { AdoptView } from './views/adopt-view.tsx';
import { HelpView } from './views/help-view.tsx';
import { ProcessView } from './views/process-view.tsx';

/** Draws a view that has taken the list's place. */
export function OpenView({ view, commands, ...props }: ViewProps & { view: View; commands: Command[] }) {
  const { controls, onClose } = props;
  switch (view.type) {
    case 'help':
      return <HelpView section={view.section} onClose={onClose} />;
    case 'adopt':
      return <AdoptView {...props} />;
    case 'processes':
      return <ProcessView ownerId={controls.list.session?.id} {...props} />;
    case 'tickets':
      return <TicketsView {...props} />;
    case 'find':
      return <FindView commands={commands} {...props} />;
    case 'search':
      return <SearchView text={view.text} {...props} />;
  }
  const session = controls.sessions.find(({ id }) => id === view.id);
  // Stay open, or the rest of what the user is typing would go to the dispatch input.
  if (!session)
    return (
      <>
        <PagerView lines={[{ text: 'This session has been removed.' }]} />
        <KeysFooter
          hints={['Esc closes']}
          onKey={({ name }) => (name === 'escape' || name === 'ctrl+c') && onClose()}
        />
      </>
    );
  if (view.type === 'history') return <HistoryView session={session} row={view.row} text={view.text} {...props} />;
  return view.type === 'review' ? (
    <ReviewView session={session} {...props} />
  ) : (
    <ConversationView session={session} {...props} />
  );
}
