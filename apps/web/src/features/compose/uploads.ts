import { useStore } from '@nanostores/react';
import { RoamError } from '@roam/protocol/errors';
import { MAX_UPLOAD_BYTES, MAX_UPLOADS, MIB } from '@roam/protocol/limits';
import { type AttachedFile, attachedFiles } from '../../api/attached-files.ts';
import { api } from '../../api/client.ts';
import { notices } from '../../ui/toasts.tsx';
import { causeOf } from '../../ui/wording.ts';

export type Uploads = ReturnType<typeof useUploads>;

const showTooLarge = (cause: string, remedy: string) =>
  notices.show({ error: new RoamError('too-large', cause, remedy) });

async function upload(box: string, file: File): Promise<void> {
  const key = Math.random();
  const finishUpload = (result: Partial<AttachedFile>) =>
    attachedFiles.set(attachedFiles.get().map((other) => (other.key === key ? { ...other, ...result } : other)));
  attachedFiles.set([...attachedFiles.get(), { key, box, name: file.name }]);
  const onClose = () => finishUpload({ failure: 'The page was closed while it was uploaded.' });
  addEventListener('pagehide', onClose);
  try {
    const body = new Uint8Array(await file.arrayBuffer());
    finishUpload({ id: (await api('POST /uploads', { query: { name: file.name }, body, mayTakeLong: true })).id });
  } catch (error) {
    // A dropped folder looks like a file, but reading it fails.
    finishUpload({
      failure: error instanceof RoamError ? causeOf(error) : 'It could not be read. Is it a folder?',
    });
  }
  removeEventListener('pagehide', onClose);
}

/** The files that are attached to one message box. Each file is uploaded as soon as it is added. */
export function useUploads(box: string) {
  const files = useStore(attachedFiles).filter((file) => file.box === box);
  const remove = (removed: AttachedFile[]) =>
    attachedFiles.set(attachedFiles.get().filter((other) => !removed.some(({ key }) => key === other.key)));
  const failed = files.find(({ failure }) => failure);
  return {
    files,
    uploaded: files.flatMap(({ id, name }) => (id ? { id, name } : [])),
    /** Says why the message cannot be sent yet. A message is never sent without one of its files. */
    blockedReason: failed
      ? `Remove ${failed.name}, or add it again. ${failed.failure}`
      : files.some(({ id }) => !id) && 'Wait for the upload to end.',
    remove,
    /** Call this once the files have been sent, so that they are not attached to the next message too. */
    clear: () => remove(files),
    add(added: File[]): void {
      const large = added.find(({ size }) => size > MAX_UPLOAD_BYTES);
      if (large)
        showTooLarge(
          `${large.name} is larger than ${MAX_UPLOAD_BYTES / MIB} MiB.`,
          'Copy it to the server, and name its path.',
        );
      else if (files.length + added.length > MAX_UPLOADS)
        showTooLarge(`At most ${MAX_UPLOADS} files go with one message.`, 'Add fewer, or put them in an archive.');
      else for (const file of added) upload(box, file);
    },
  };
}
