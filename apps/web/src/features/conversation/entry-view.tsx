import type { Entry } from '@roam/protocol/conversation';
import { ChevronRight, Info } from 'lucide-react';
import { memo, useState } from 'react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { dateText } from '../../ui/date-text.ts';
import Markdown from '../markdown/markdown.tsx';
import { FoundEntry } from './found-entry.tsx';

type EntryOfType<Type> = Extract<Entry, { type: Type }>;

function senderText(sender: EntryOfType<'prompt'>['sender']): string {
  if (!sender) return 'Typed in the terminal';
  if (sender.kind === 'guest' && sender.id === backend.guest?.id) return 'You';
  const who = backend.guest ? 'The owner' : 'You';
  const owner = sender.name === 'owner' ? who : `${who}, from ${sender.name}`;
  return { owner, agent: `The agent ${sender.name}`, guest: `The guest ${sender.name}`, roam: 'roam' }[sender.kind];
}

interface EntryViewProps {
  entry: Entry;
  /** Set for the entry that a link leads to: the text to point out in it, which may be empty. */
  found: string | undefined;
  loadWhole(position: number): void;
}

export const EntryView = memo((props: EntryViewProps) =>
  props.found === undefined ? (
    <EntryContent {...props} />
  ) : (
    <FoundEntry text={props.found}>
      <EntryContent {...props} />
    </FoundEntry>
  ),
);

function EntryContent({ entry, found, loadWhole }: EntryViewProps) {
  switch (entry.type) {
    case 'prompt':
      return (
        <article className="prompt">
          <p className="prompt-sender">
            {senderText(entry.sender)}
            <time className="muted" dateTime={entry.time}>
              {dateText(entry.time)}
            </time>
          </p>
          <p className="plain-text">{entry.text}</p>
        </article>
      );
    case 'reply':
      return <Markdown text={entry.text} />;
    case 'tool':
      return <ToolCall call={entry} startsOpen={found !== undefined} onShowAll={() => loadWhole(entry.position)} />;
    default:
      return (
        <p className="muted entry-notice">
          <Info />
          {entry.text}
        </p>
      );
  }
}

function ToolCall({
  call,
  startsOpen,
  onShowAll,
}: {
  call: EntryOfType<'tool'>;
  startsOpen: boolean;
  onShowAll(): void;
}) {
  const { name, target, input, output, failed, isShortened } = call;
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details className="tool-call" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <ChevronRight />
        <b className="truncated">{name}</b>
        <code className="muted truncated">{target}</code>
        {failed && <span className="tag bad">failed</span>}
      </summary>
      {isOpen && (
        <div>
          <small className="muted">Input</small>
          <pre className="screen-text">{input}</pre>
          <small className="muted">{output === null ? 'No output is known yet.' : 'Output'}</small>
          {output !== null && <pre className="screen-text">{output || '(none)'}</pre>}
          {isShortened && (
            <Button className="button" onPress={onShowAll}>
              Show what is left out
            </Button>
          )}
        </div>
      )}
    </details>
  );
}
