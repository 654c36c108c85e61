// The files that are attached to unsent messages. They are persisted, like the drafts that they belong to.

import * as is from '@roam/dashboard/schema';
import { persistedJson } from '../ui/persisted-state.ts';
import { storageKey } from './client.ts';

export interface AttachedFile {
  key: number;
  /** The message box that the file is attached to: a session's id, or `DISPATCH_BOX`. */
  box: string;
  name: string;
  /** The upload's id on the server. It is set once the upload has succeeded. */
  id?: string;
  /** Why the upload failed. */
  failure?: string;
}

const attachedFileSchema = is.object<AttachedFile>({
  key: is.number,
  box: is.string,
  name: is.string,
  id: is.optional(is.string),
  failure: is.optional(is.string),
});

export const attachedFiles = persistedJson(storageKey('attached'), is.array(attachedFileSchema), []);

/** Attaches files to their message box again, after the request that carried them was refused or cancelled. */
export function restoreFiles(box: string, files: { id: string; name: string }[]): void {
  attachedFiles.set([...files.map((file) => ({ ...file, box, key: Math.random() })), ...attachedFiles.get()]);
}
