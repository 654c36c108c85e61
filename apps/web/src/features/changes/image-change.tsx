import { imageTypeOf } from '@roam/protocol/image-types';
import type { ChangedFile, FileKind, Scope } from '@roam/protocol/repos';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '../../api/client.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';

type Version = 'old' | 'new';

const isImage = (path: string, kind: FileKind | null) =>
  (kind === 'file' || kind === 'executable') && imageTypeOf(path) !== undefined;

/** The versions of a changed file that are pictures. */
export function imageVersionsOf({ path, from, oldKind, kind }: ChangedFile): Version[] {
  return (['old', 'new'] as const).filter((version) =>
    version === 'old' ? isImage(from ?? path, oldKind) : isImage(path, kind),
  );
}

interface ImageChangeProps {
  id: string;
  scope: Scope;
  file: ChangedFile;
  /** The pictures are loaded again when this changes. */
  listedAt: number;
  isWanted: boolean;
}

/**
 * Shows an image before and after its change. A picture is a `data:` URL in an `<img>`, where an SVG can neither run
 * scripts nor load anything. If the user opens that URL by itself, it does not have roam's origin, as a `blob:` URL would.
 */
export function ImageChange({ id, scope, file, listedAt, isWanted }: ImageChangeProps) {
  const { path } = file;
  async function load(version: Version, signal: AbortSignal) {
    const request = { params: { id }, query: { ...scope, path, version }, signal, mayTakeLong: true };
    return api('GET /sessions/:id/image', request).then(
      ({ type, base64 }) => ({ version, url: `data:${type};base64,${base64}`, error: undefined }),
      (error: unknown) => ({ version, url: undefined, error }),
    );
  }
  const { data = [] } = useQuery({
    queryKey: ['images', id, path, listedAt],
    queryFn: ({ signal }) => Promise.all(imageVersionsOf(file).map((version) => load(version, signal))),
    enabled: isWanted,
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });
  const isUnchanged = data[0]?.url !== undefined && data[0].url === data[1]?.url;
  return (
    <div className="image-change">
      {data.length === 0 && <p className="muted">Loading…</p>}
      {data.slice(isUnchanged ? 1 : 0).map(({ version, url, error }) => {
        const label = isUnchanged ? 'Unchanged' : { old: 'Before', new: 'After' }[version];
        return url ? (
          <Picture key={version} url={url} label={label} path={path} />
        ) : (
          <ErrorMessage key={version} error={error} />
        );
      })}
    </div>
  );
}

function Picture({ url, label, path }: { url: string; label: string; path: string }) {
  const [size, setSize] = useState('');
  const [brokenUrl, setBrokenUrl] = useState<string>();
  if (url === brokenUrl) return <p className="muted">{label}: not a picture that this browser can show.</p>;
  return (
    <figure>
      <figcaption className="muted">{[label, size].filter(Boolean).join(' · ')}</figcaption>
      <img
        src={url}
        alt={`${label}: ${path}`}
        onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
          setSize(naturalWidth > 0 ? `${naturalWidth} × ${naturalHeight}` : '')
        }
        onError={() => setBrokenUrl(url)}
      />
    </figure>
  );
}
