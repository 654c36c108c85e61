import { useAnySession } from '@roam/dashboard/use-archive';
import { errorMessage } from '@roam/protocol/errors';
import { ArchiveQuestion } from './archive/archive-question.tsx';
import { ArchiveView } from './archive/archive-view.tsx';
import { ConversationView } from './conversation/conversation-view.tsx';
import { FindView } from './find/find-view.tsx';
import { HistoryView } from './find/history-view.tsx';
import { SearchView } from './find/search-view.tsx';
import { MachinesView } from './machines/machines-view.tsx';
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
  const { session, isLoading, error } = useAnySession('id' in view ? view.id : undefined);
  switch (view.type) {
    case 'help':
      return <HelpView section={view.section} onClose={onClose} />;
    case 'archive':
      return <ArchiveView filter={view.filter} {...props} />;
    case 'archive-question':
      return <ArchiveQuestion session={view.session} {...props} />;
    case 'adopt':
      return <AdoptView {...props} />;
    case 'machines':
      return <MachinesView {...props} />;
    case 'processes':
      return <ProcessView ownerId={controls.list.session?.id} {...props} />;
    case 'tickets':
      return <TicketsView {...props} />;
    case 'find':
      return <FindView commands={commands} {...props} />;
    case 'search':
      return <SearchView text={view.text} {...props} />;
  }
  // Stay open, or the rest of what the user is typing would go to the dispatch input.
  if (!session)
    return (
      <>
        <PagerView
          lines={[{ text: error ? errorMessage(error) : isLoading ? 'Loading…' : 'This session has been removed.' }]}
        />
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
    <ConversationView session={session} at={view.at} {...props} />
  );
}
