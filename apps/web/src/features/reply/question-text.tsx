// biome-ignore-all lint/suspicious/noArrayIndexKey: the lines of a diff have no identity other than their position

import type { Dialog } from '@roam/protocol/schemas';
import { escapeHiddenCharacters } from '@roam/protocol/session-text';
import { lazy, Suspense } from 'react';

const Markdown = lazy(() => import('../markdown/markdown.tsx'));

const LINE_CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'muted' };

function DiffText({ text }: { text: string }) {
  return (
    <pre className="screen-text question-diff">
      {text.split('\n').map((line, index) => (
        <span key={index} className={LINE_CLASSES[line[0] ?? '']}>
          {`${line}\n`}
        </span>
      ))}
    </pre>
  );
}

/** Shows what a dialog asks about: a command, a plan, a diff or a question. */
export function QuestionText({ dialog: { kind, format, tool, ask, ...dialog } }: { dialog: Dialog }) {
  const text = escapeHiddenCharacters(dialog.text);
  const plain = <pre className={kind === 'permission' && !ask && !format ? 'screen-text' : 'plain-text'}>{text}</pre>;
  return (
    <div className="question-text">
      {format === 'markdown' && (
        <Suspense fallback={plain}>
          <Markdown text={text} />
        </Suspense>
      )}
      {format === 'diff' && <DiffText text={text} />}
      {!format && plain}
      {tool && <small className="muted">Its last tool call</small>}
      {tool && <pre className="screen-text">{escapeHiddenCharacters(tool)}</pre>}
    </div>
  );
}
