import type { Session } from '@roam/protocol/schemas';
import { api } from '../../api/client.ts';

const REVOKE_MS = 60_000;

/**
 * Downloads a session's recording. It goes through a blob because a plain link cannot carry the token. Browsers keep
 * large blobs on disk, so this does not exhaust memory.
 */
export async function downloadCast({ id, name }: Session): Promise<void> {
  const pieces: Blob[] = [];
  for await (const chunk of await api('GET /sessions/:id/export', { params: { id } }))
    pieces.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  const href = URL.createObjectURL(new Blob(pieces, { type: 'application/x-asciicast' }));
  Object.assign(document.createElement('a'), { href, download: `${name}.cast` }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}
