import './conversation.css';
import { useConversation } from '@roam/dashboard/use-session-data';
import { MAX_ENTRIES } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import { Hand, LoaderCircle, MessagesSquare } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { ReplyPanel } from '../reply/reply-panel.tsx';
import { api } from '../server/api.ts';
import { may } from '../server/backend.ts';
import { Empty, Loading } from '../ui/empty.tsx';
import { Problem } from '../ui/problem.tsx';
import { notices } from '../ui/toasts.tsx';
import { EntryView } from './entry-view.tsx';
import { useNoteReading } from './just-read.ts';

const PAGE = 200;

export default function ConversationPane({ session }: { session: Session }) {
  const [limit, setLimit] = useState(PAGE);
  const { data, error, isLoading } = useConversation(session, limit);
  useNoteReading(session.id);
  const interrupt = () => notices.attempt(api('POST /sessions/:id/interrupt', { params: { id: session.id } }));
  const last = data?.entries.at(-1);
  return (
    <ReplyPanel session={session} lastWords={last?.type === 'reply' ? last.text : undefined} hidesDone>
      {isLoading && <Loading what="the conversation" />}
      {data?.hasEarlier && (
        <Button
          className="button earlier"
          onPress={() => setLimit(Math.min(limit * 2, MAX_ENTRIES))}
          isDisabled={limit === MAX_ENTRIES}
        >
          {limit === MAX_ENTRIES ? "The terminal's history has the rest" : 'Show earlier'}
        </Button>
      )}
      {data?.entries.map((entry) => (
        <EntryView key={entry.id} entry={entry} />
      ))}
      {(data?.entries.length === 0 || !session.agent) && !session.prompt && (
        <Empty Icon={MessagesSquare} title="Nothing has been said yet">
          {session.agent
            ? 'Send the first prompt below.'
            : 'Only agents have a conversation. Its terminal has what it printed.'}
        </Empty>
      )}
      {session.state === 'working' && (
        <p className="muted entry-notice" role="status">
          <LoaderCircle className="spinning" />
          {session.summary ?? 'Working'}
        </p>
      )}
      {session.state === 'working' && may('drive') && (
        <Button className="button interrupt" onPress={interrupt} preventFocusOnPress>
          <Hand />
          Interrupt its turn
        </Button>
      )}
      <Problem error={error} />
    </ReplyPanel>
  );
}
