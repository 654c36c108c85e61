import { linesByChunk } from '@roam/client/streams';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import type { Changes } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { api } from '../../api/client.ts';
import type { Comment } from '../../api/review-comments.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { LineCounts } from '../sessions/indicators.tsx';
import { CommentBox } from './comments.tsx';
import { PatchView } from './patch-view.tsx';

type File = Changes['files'][number];

/** A file with more changed lines than this starts collapsed. */
const LARGE_FILE_LINES = 800;
const MAX_LINES = 10_000;
const MAX_LENGTH = 2 * MIB;
const LINE_HEIGHT = 20;

async function readPatch(id: string, { path, from }: File, signal: AbortSignal): Promise<string> {
  const query = { path: from ? [from, path] : [path] };
  const stream = await api('GET /sessions/:id/diff', { params: { id }, query, signal, mayTakeLong: true });
  let patch = '';
  let count = 0;
  for await (const lines of linesByChunk(stream)) {
    for (const line of lines) patch += `${line}\n`;
    count += lines.length;
    if (count > MAX_LINES || patch.length > MAX_LENGTH)
      throw new RoamError('too-large', 'This change is too large to show here.', 'Read it with `roam diff`.');
  }
  return patch;
}

interface FileCardProps {
  session: Session;
  file: File;
  /** The time at which the list of files was loaded. The patch is loaded again when this changes. */
  version: number;
  comments: Comment[];
}

/** Shows one changed file. The file's patch is loaded only when the card scrolls near the visible area. */
export function FileCard({ session: { id, agent }, file, version, comments }: FileCardProps) {
  const { path, from, status, binary, insertions, deletions } = file;
  const card = useRef<HTMLElement>(null);
  const [isNear, setNear] = useState(false);
  const [isOpen, setOpen] = useState(
    comments.length > 0 || (status !== 'deleted' && insertions + deletions <= LARGE_FILE_LINES),
  );
  useEffect(() => {
    const options = { root: card.current?.closest('.changes-files'), rootMargin: '600px' };
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), options);
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, []);
  const { data: patch, error } = useQuery({
    queryKey: ['patch', id, path, version],
    queryFn: ({ signal }) => readPatch(id, file, signal),
    enabled: isOpen && isNear && !binary,
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });

  function renderBody() {
    if (patch !== undefined)
      return <PatchView path={path} patch={patch} session={agent ? id : undefined} comments={comments} />;
    return (
      <>
        {comments.map((comment) => (
          <CommentBox key={comment.id} comment={comment} />
        ))}
        {error ? (
          <ErrorMessage error={error} />
        ) : (
          <p
            className="muted file-note"
            style={
              binary ? undefined : { minHeight: Math.min(insertions + deletions + 4, LARGE_FILE_LINES) * LINE_HEIGHT }
            }
          >
            {binary ? 'A binary or very large file. Open a shell in its folder to look at it.' : 'Loading…'}
          </p>
        )}
      </>
    );
  }

  return (
    <article className="card file-card" ref={card} aria-label={path}>
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          <code className="truncated">{from ? `${from} → ${path}` : path}</code>
          {status !== 'modified' && <span className="tag">{status}</span>}
          {comments.length > 0 && (
            <span className="count" title="Comments">
              {comments.length}
            </span>
          )}
          <span className="spacer" />
          {!binary && <LineCounts insertions={insertions} deletions={deletions} />}
        </button>
      </h2>
      {isOpen && renderBody()}
    </article>
  );
}
