import './conversation.css';
import { obstacleOf } from '@roam/dashboard/availability';
import { useConversation } from '@roam/dashboard/use-session-data';
import type { Session } from '@roam/protocol/schemas';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Hand, Info, LoaderCircle, MessagesSquare } from 'lucide-react';
import { Button, type PressEvent } from 'react-aria-components';
import { hasRole, seesTerminal } from '../../api/backend.ts';
import { api } from '../../api/client.ts';
import { Empty } from '../../ui/empty.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { notices } from '../../ui/toasts.tsx';
import { setFollowing } from '../../ui/use-scroll-to-end.ts';
import { SessionLoading } from '../machines/session-loading.tsx';
import { ReplyPanel } from '../reply/reply-panel.tsx';
import { EntryView } from './entry-view.tsx';
import { useKeepPlace } from './keep-place.ts';
import { useTrackReading } from './recently-read.ts';

/** A search result links to an entry, with `?entry=POSITION&find=TEXT`. */
function useLinkedEntry(): { around?: number; find: string } {
  const { entry = '', find = '' } = useSearch({ strict: false }) as { entry?: string | number; find?: string };
  return { around: /^\d{1,15}$/.test(`${entry}`) ? Number(entry) : undefined, find };
}

export default function ConversationPane({ session }: { session: Session }) {
  const { around, find } = useLinkedEntry();
  const conversation = useConversation(session, true, { around });
  const { entries, hasEarlier, hasLater, error } = conversation;
  const navigate = useNavigate();
  const keepFirstInPlace = useKeepPlace(entries?.[0]?.id);
  const keepLastInPlace = useKeepPlace(entries?.at(-1)?.id);
  useTrackReading(session.id);
  const interrupt = () => notices.attempt(api('POST /sessions/:id/interrupt', { params: { id: session.id } }));
  const isWorking = session.state === 'working' && !obstacleOf(session);
  const hasTerminal = seesTerminal();
  const isEmpty = entries?.length === 0 && !session.prompt;
  const last = hasLater ? undefined : entries?.at(-1);
  const linked = around === undefined ? undefined : (entries?.find(({ position }) => position >= around) ?? last);

  function showEarlier({ target }: PressEvent): void {
    keepFirstInPlace(target.nextElementSibling);
    void conversation.loadEarlier();
  }

  function showLater({ target }: PressEvent): void {
    keepLastInPlace(target.parentElement?.previousElementSibling);
    void conversation.loadLater();
  }

  /** Without the link in the address, the conversation opens at its end. */
  function goToEnd({ target }: PressEvent): void {
    setFollowing(target, true);
    void navigate({ to: '.', search: {}, replace: true });
  }

  return (
    <ReplyPanel session={session} lastReply={last?.type === 'reply' ? last.text : undefined} hidesDeliveredReceipts>
      {!entries && !error && <SessionLoading session={session} part="conversation" />}
      {hasEarlier && (
        <Button className="button earlier" onPress={showEarlier}>
          Show earlier
        </Button>
      )}
      {entries?.map((entry) => (
        <EntryView
          key={entry.id}
          entry={entry}
          found={entry === linked ? find : undefined}
          loadWhole={conversation.loadWhole}
        />
      ))}
      {hasLater && (
        <div className="later">
          <Button className="button" onPress={showLater}>
            Show later
          </Button>
          <Button className="button" onPress={goToEnd}>
            Go to the end
          </Button>
        </div>
      )}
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
            ? `${session.archivedAt ? 'Unarchive it to send' : 'Send'} the first prompt below.`
            : "Only agents have a conversation. This program's output is in its terminal."}
        </Empty>
      )}
      {isWorking && (
        <p className="muted entry-notice" role="status">
          <LoaderCircle className="spinning" />
          {session.summary ?? 'Working'}
        </p>
      )}
      {session.state === 'needs-input' && session.reachable && !session.prompt && (
        <p className="muted entry-notice" role="status">
          <Info />
          The agent is waiting for its owner.
        </p>
      )}
      {isWorking && hasRole('drive') && (
        <Button className="button interrupt" onPress={interrupt} preventFocusOnPress>
          <Hand />
          Interrupt its turn
        </Button>
      )}
      <ErrorMessage error={error} />
    </ReplyPanel>
  );
}
