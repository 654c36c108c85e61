import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { useStore } from '@nanostores/react';
import { useBackend } from '@roam/dashboard/backend';
import type { Notices } from '@roam/dashboard/use-notice';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { MAX_UPLOADS } from '@roam/protocol/limits';
import { type LocalFile, readLocalFiles, uploadFiles } from '../../server/upload-files.ts';
import { type Attachment, useStored } from '../storage/stored.ts';
import { readClipboardImage } from './clipboard-image.ts';

export type Attachments = ReturnType<typeof useAttachments>;

/** The files that are attached to one message box. Each is uploaded at once, since a dropped screenshot may soon be deleted. */
export function useAttachments(box: string, notices: Notices) {
  const { api } = useBackend();
  const { attachments } = useStored();
  const files = useStore(attachments).filter((file) => file.box === box);
  const remove = (removed: Pick<Attachment, 'key'>[]) =>
    attachments.set(attachments.get().filter((file) => !removed.some(({ key }) => key === file.key)));
  const update = (key: string, change: Partial<Attachment>) =>
    attachments.set(attachments.get().map((file) => (file.key === key ? { ...file, ...change } : file)));

  function add(name: string, path?: string): string {
    const key = randomUUID();
    attachments.set([...attachments.get(), { key, box, name, path }]);
    return key;
  }

  async function upload(key: string, read: Promise<LocalFile[]>): Promise<void> {
    try {
      update(key, { upload: (await uploadFiles(api, await read))?.[0] });
    } catch (error) {
      update(key, { failure: errorMessage(error) });
    }
  }

  function hasRoomFor(count: number): boolean {
    if (files.length + count <= MAX_UPLOADS) return true;
    const cause = `At most ${MAX_UPLOADS} files go with one message.`;
    notices.show({ error: new RoamError('too-large', cause, 'Add fewer, or put them in an archive.') });
    return false;
  }

  return {
    files,
    /** The files for a request, which may be sent once none of them is uploading or has failed. */
    toSend: files.map(({ upload: id = '', name }) => ({ id, name })),
    isUploading: files.some(({ upload: id, failure }) => !id && !failure),
    remove,
    /** A file that is attached already is read again, in case it has changed or its upload failed. */
    addPaths(paths: string[]): void {
      const again = files.filter(({ path }) => path && paths.includes(path));
      if (!hasRoomFor(paths.length - again.length)) return;
      remove(again);
      for (const path of paths) upload(add(basename(path), path), readLocalFiles([path]));
    },
    /** Calls `onNoImage` before it takes the image's place-holder away. */
    async addClipboardImage(onNoImage: () => void): Promise<void> {
      if (!hasRoomFor(1)) return;
      const key = add('clipboard');
      const image = await notices.attempt(readClipboardImage());
      if (image) {
        update(key, { name: image.name });
        await upload(key, Promise.resolve([image]));
      } else {
        onNoImage();
        remove([{ key }]);
      }
    },
  };
}
