// What the dialogs that remove a worktree say about the work in it.

import type { Session } from '@roam/protocol/schemas';
import { useEffect, useState } from 'react';
import { api } from '../../api/client.ts';
import { Lines } from '../../ui/lines.tsx';

/** Returns undefined until the server has looked. */
export function useUnsavedWork({ id, worktree }: Session): string[] | undefined {
  const hasWorktree = worktree !== null;
  const [unsaved, setUnsaved] = useState<string[]>();
  useEffect(() => {
    // An error is ignored here, because the removal would fail in the same way and report it.
    if (hasWorktree)
      api('GET /sessions/:id/unsaved', { params: { id } }).then(
        (answer) => setUnsaved(answer.unsaved),
        () => setUnsaved([]),
      );
  }, [id, hasWorktree]);
  return hasWorktree ? unsaved : [];
}

export function UnsavedWork({ lines }: { lines: string[] | undefined }) {
  if (!lines)
    return (
      <p className="muted" role="status">
        Looking for unsaved work…
      </p>
    );
  return (
    lines.length > 0 && (
      <>
        <p>This work is neither pushed nor merged. roam will save it under a rescue ref:</p>
        <Lines lines={lines} />
      </>
    )
  );
}
