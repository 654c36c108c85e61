import './conversation.css';
import { useConversation } from '@roam/dashboard/use-session-data';
import { MAX_ENTRIES } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import { Hand, Info, LoaderCircle, MessagesSquare } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { hasRole, seesTerminal } from '../../api/backend.ts';
import { api } from '../../api/client.ts';
import { Empty, Loading } from '../../ui/empty.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { notices } from '../../ui/toasts.tsx';
import { ReplyPanel } from '../reply/reply-panel.tsx';
import { EntryView } from './entry-view.tsx';
import { useTrackReading } from './recently-read.ts';

const ENTRIES_PER_PAGE = 200;

export default function ConversationPane({ session }: { session: Session }) {
  const [limit, setLimit] = useState(ENTRIES_PER_PAGE);
  const { data, error, isLoading } = useConversation(session, limit);
  useTrackReading(session.id);
  const interrupt = () => notices.attempt(api('POST /sessions/:id/interrupt', { params: { id: session.id } }));
  const hasTerminal = seesTerminal();
  const limitText = hasTerminal ? "The terminal's history has the rest" : 'No more can be shown';
  const isEmpty = (data?.entries.length === 0 || !session.agent) && !session.prompt;
  const last = data?.entries.at(-1);
  return (
    <ReplyPanel session={session} lastReply={last?.type === 'reply' ? last.text : undefined} hidesDeliveredReceipts>
      {isLoading && <Loading what="the conversation" />}
      {data?.hasEarlier && (
        <Button
          className="button earlier"
          onPress={() => setLimit(Math.min(limit * 2, MAX_ENTRIES))}
          isDisabled={limit === MAX_ENTRIES}
        >
          {limit < MAX_ENTRIES ? 'Show earlier' : limitText}
        </Button>
      )}
      {data?.entries.map((entry) => (
        <EntryView key={entry.id} entry={entry} />
      ))}
      {isEmpty && !hasTerminal && (
        <Empty
          Icon={MessagesSquare}
          title={session.agent ? 'Nothing has been said since this link was made' : 'No agent is running'}
        >
          This link shows the agent's conversation as it goes on, and not the terminal.
        </Empty>
      )}
      {isEmpty && hasTerminal && (
        <Empty Icon={MessagesSquare} title="Nothing has been said yet">
          {session.agent
            ? 'Send the first prompt below.'
            : "Only agents have a conversation. This program's output is in its terminal."}
        </Empty>
      )}
      {session.state === 'working' && (
        <p className="muted entry-notice" role="status">
          <LoaderCircle className="spinning" />
          {session.summary ?? 'Working'}
        </p>
      )}
      {session.state === 'needs-input' && !session.prompt && (
        <p className="muted entry-notice" role="status">
          <Info />
          The agent is waiting for its owner.
        </p>
      )}
      {session.state === 'working' && hasRole('drive') && (
        <Button className="button interrupt" onPress={interrupt} preventFocusOnPress>
          <Hand />
          Interrupt its turn
        </Button>
      )}
      <ErrorMessage error={error} />
    </ReplyPanel>
  );
}
