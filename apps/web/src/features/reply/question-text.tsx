// biome-ignore-all lint/suspicious/noArrayIndexKey: the lines of a diff have no identity other than their position

import { diffRows } from '@roam/dashboard/dialog-diff';
import type { Dialog } from '@roam/protocol/schemas';
import { escapeHiddenCharacters } from '@roam/protocol/session-text';
import { lazy, Suspense } from 'react';

const Markdown = lazy(() => import('../markdown/markdown.tsx'));

function DiffText({ text }: { text: string }) {
  return (
    <pre className="screen-text question-diff">
      {diffRows(text).map((row, index) => (
        <span key={index} data-kind={row.kind}>
          {`${row.text}\n`}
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
