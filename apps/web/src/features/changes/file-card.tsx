import { describeFile } from '@roam/dashboard/file-text';
import { loadFilePatch } from '@roam/dashboard/patch';
import type { ChangedFile, Scope } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { api } from '../../api/client.ts';
import type { Comment } from '../../api/review-comments.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { LineCounts } from '../sessions/indicators.tsx';
import { CommentBox } from './comments.tsx';
import { ImageChange, imageVersionsOf } from './image-change.tsx';
import { PatchView } from './patch-view.tsx';

/** A file with more changed lines than this starts collapsed. */
const LARGE_FILE_LINES = 800;
const LINE_HEIGHT = 20;

export const patchQueryKey = (id: string, path: string, version: number) => ['patch', id, path, version];

interface FileCardProps {
  session: Session;
  scope: Scope;
  file: ChangedFile;
  /** The time at which the list of files was loaded. The patch is loaded again when this changes. */
  version: number;
  /** Without this, the lines take no comments. */
  comments: Comment[] | undefined;
  showsOutdated: boolean;
}

/** Shows one changed file. The file's patch is loaded only if it has comments, or its card is near the visible area. */
export function FileCard({ session: { id, agent }, scope, file, version, showsOutdated, ...props }: FileCardProps) {
  const { comments = [] } = props;
  const { path, from, status, insertions, deletions } = file;
  const hasLines = insertions + deletions > 0 || file.kind === 'submodule';
  const card = useRef<HTMLElement>(null);
  const [isNear, setNear] = useState(false);
  const [isOpen, setOpen] = useState(
    comments.length > 0 || insertions + deletions <= (status === 'deleted' ? 0 : LARGE_FILE_LINES),
  );
  useEffect(() => {
    const options = { root: card.current?.closest('.changes-files'), rootMargin: '600px' };
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), options);
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, []);
  const { data: patch, error } = useQuery({
    queryKey: patchQueryKey(id, path, version),
    queryFn: ({ signal }) => loadFilePatch(api, id, file, signal, scope),
    enabled: hasLines && ((isOpen && isNear) || comments.length > 0),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });

  const hasImage = imageVersionsOf(file).length > 0;
  const description = describeFile(file);

  function renderLines() {
    if (patch && hasLines)
      return (
        <PatchView
          path={path}
          patch={patch}
          session={agent && props.comments ? id : undefined}
          {...{ comments, showsOutdated }}
        />
      );
    const minHeight = Math.min(insertions + deletions + 4, LARGE_FILE_LINES) * LINE_HEIGHT;
    return (
      <>
        {showsOutdated &&
          comments.map((comment) => <CommentBox key={comment.id} comment={{ ...comment, isOutdated: !hasLines }} />)}
        <ErrorMessage error={error} />
        {hasLines && !error && (
          <p className="muted file-note" style={{ minHeight }}>
            Loading…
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
          {insertions + deletions > 0 && <LineCounts insertions={insertions} deletions={deletions} />}
        </button>
      </h2>
      {isOpen && description && <p className="muted file-note">{description}</p>}
      {isOpen && hasImage && <ImageChange id={id} scope={scope} file={file} listedAt={version} isWanted={isNear} />}
      {isOpen && renderLines()}
    </article>
  );
}
