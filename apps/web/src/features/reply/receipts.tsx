// Lists the messages that were sent to a session, with the delivery status of each.

import { receiptText, refusalText } from '@roam/dashboard/reply';
import type { ReplyBox } from '@roam/dashboard/use-reply';
import type { Message } from '@roam/protocol/agents';
import { actorName } from '@roam/protocol/session-text';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { inWebTerms } from '../../ui/wording.ts';

export function Receipts({ messages, box }: { messages: Message[]; box: ReplyBox }) {
  if (messages.length === 0) return null;
  return (
    <ul className="receipts" aria-label="Messages">
      {messages.map((message) => {
        const { id, text, sender, status, held, done } = message;
        const receipt = receiptText(message);
        const needsAttention = receipt === 'held' || status === 'unconfirmed' || status === 'refused';
        const reason = receipt === 'held' ? inWebTerms(held?.text ?? '') : refusalText(message);
        return (
          <li key={id} className={done ? 'muted' : undefined}>
            <span className={`tag ${needsAttention ? 'caution' : ''}`}>{receipt}</span>
            <span className="truncated spacer" title={text.slice(0, 1000)}>
              {sender.kind !== 'owner' && `${actorName(sender)}: `}
              {text.slice(0, 300)}
            </span>
            {(held?.reason === 'draft' || held?.reason === 'no-input-box') && !backend.guest && (
              <Button className="button quiet" onPress={() => box.release(message)}>
                Release
              </Button>
            )}
            {status === 'queued' && (
              <Button className="button quiet" onPress={() => box.cancel(message)} preventFocusOnPress>
                Cancel
              </Button>
            )}
            {reason && <small className="muted">{reason}</small>}
          </li>
        );
      })}
    </ul>
  );
}
