// What has been sent to a session from its reply box, and what became of it.

import { receiptText } from '@roam/dashboard/reply';
import { forgetShellRun, type ShellRun } from '@roam/dashboard/shell-run';
import type { ReplyBox } from '@roam/dashboard/use-reply';
import type { Message } from '@roam/protocol/agents';
import { actorName } from '@roam/protocol/session-view';
import { X } from 'lucide-react';
import { Button } from 'react-aria-components';
import { backend } from '../server/backend.ts';

export function Receipts({ messages, box }: { messages: Message[]; box: ReplyBox }) {
  if (messages.length === 0) return null;
  return (
    <ul className="receipts" aria-label="Messages">
      {messages.map((message) => {
        const { id, text, sender, status, held, done } = message;
        const receipt = receiptText(message);
        return (
          <li key={id} className={done ? 'muted' : undefined}>
            <span className={`tag ${receipt === 'held' || status === 'unconfirmed' ? 'caution' : ''}`}>{receipt}</span>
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
            {receipt === 'held' && <small className="muted">{held?.text}</small>}
          </li>
        );
      })}
    </ul>
  );
}

export function ShellOutput({
  sessionId,
  run: { line, name, output, exitCode },
}: {
  sessionId: string;
  run: ShellRun;
}) {
  return (
    <section className="shell-run" aria-label="Shell command">
      <div>
        <code className="spacer">$ {line}</code>
        <Button
          className="button quiet"
          aria-label="Hide the output"
          onPress={() => forgetShellRun(sessionId)}
          preventFocusOnPress
        >
          <X />
        </Button>
      </div>
      {output && <pre className="screen-text">{output.trimEnd()}</pre>}
      <small className={exitCode ? 'deleted' : 'muted'} role="status">
        {exitCode === undefined ? `Running, as the session “${name}”…` : `Exit code ${exitCode ?? 'unknown'}`}
      </small>
    </section>
  );
}
