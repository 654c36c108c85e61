// Some agent CLIs delete a conversation after 30 days. roam keeps a copy, and puts it back when the conversation is needed.

import { existsSync, readdirSync } from 'node:fs';
import { readdir, stat, utimes } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { companionFoldersOf, type FileStore } from '@roam/agents/adapter-api/conversation-store';
import { isWithin, realFolder } from '../../platform/folders.ts';
import type { StorePlace } from './database.ts';
import {
  appendFrom,
  copyCompanions,
  copyNewerFiles,
  findTranscripts,
  isStartOf,
  makeFolders,
  makeOneFolder,
  readStartTime,
  replaceFile,
  statFile,
  storeFolderOf,
} from './transcript-files.ts';

/** The folder in a session's folder that has the copies. */
const KEPT_FOLDER = 'transcripts';

export interface KeptConversation {
  store: FileStore;
  place: StorePlace;
  id: string;
  /** The path that a hook last reported, which saves a search of the store. It may be another conversation's. */
  reportedPath?: string;
}

/** Old versions of a CLI may have left a transcript in another format beside the current one. */
const hasLines = (path: string) => path.endsWith('.jsonl');

/** Returns the CLI's own transcript of a conversation, if it has one. */
async function findOriginal({ store, place, id, reportedPath }: KeptConversation): Promise<string | undefined> {
  // A hook could name any file.
  const path = reportedPath && resolve(reportedPath);
  const isPlausible = path && isWithin(path, storeFolderOf(store, place)) && id.startsWith(store.idInPath(path));
  if (isPlausible && hasLines(path) && (await statFile(path))) return path;
  return (await findTranscripts(store, id, place)).find(hasLines);
}

/** Returns the path of a session's copy of a transcript, if it has one. This blocks. */
export function findKeptCopy(sessionFolder: string, transcript: string): string | undefined {
  const folder = join(sessionFolder, KEPT_FOLDER);
  const ids = existsSync(folder) ? readdirSync(folder) : [];
  return ids.map((id) => join(folder, id, basename(transcript))).find((path) => existsSync(path));
}

/** The copy of one conversation: a folder with its transcript, and with its companion folders under their indexes. */
export class KeptTranscript {
  private readonly folder: string;
  private readonly conversation: KeptConversation;

  constructor(sessionFolder: string, conversation: KeptConversation) {
    this.folder = join(sessionFolder, KEPT_FOLDER, conversation.id);
    this.conversation = conversation;
  }

  /** Adds what the original has gained. Without the companions, the cost does not depend on the conversation's length. */
  async update({ withCompanions }: { withCompanions: boolean }): Promise<void> {
    const { store, id } = this.conversation;
    const original = await findOriginal(this.conversation);
    if (!original) return;
    await makeOneFolder(dirname(this.folder));
    await makeOneFolder(this.folder);
    await this.updateTranscript(original);
    for (const [index, folder] of withCompanions ? companionFoldersOf(store, original, id).entries() : [])
      await copyNewerFiles(folder, join(this.folder, `${index}`));
  }

  /** Makes sure that the CLI has the conversation, if anyone does. Returns the path of its transcript. */
  async putBack(): Promise<string | undefined> {
    const { store, place, id } = this.conversation;
    const original = await findOriginal(this.conversation);
    const name = existsSync(this.folder) && (await readdir(this.folder)).filter(hasLines).sort().at(-1);
    if (!name || !store.folderAfterExpiry) return original;
    if (original) {
      // This may repair the original. But a disk that is too full for the copy must not keep the agent from starting.
      await this.updateTranscript(original).catch(() => {});
      return original;
    }

    const path = join(store.folderAfterExpiry(storeFolderOf(store, place), realFolder(place.cwd)), name);
    const companions = companionFoldersOf(store, path, id);
    await makeFolders(dirname(path));
    await copyCompanions(
      companions.map((_, index) => join(this.folder, `${index}`)),
      companions,
    );
    await replaceFile(path, (temporary) => appendFrom(join(this.folder, name), 0, temporary));
    return path;
  }

  /** Like `putBack`. It also makes the transcript recent, or the CLI might delete it as it starts. */
  async prepareResume(now: Date): Promise<void> {
    const path = await this.putBack();
    if (path) await utimes(path, now, now);
  }

  private async updateTranscript(original: string): Promise<void> {
    const copy = join(this.folder, basename(original));
    const whole = async (path: string) => ({ path, start: 0, length: (await statFile(path))?.size ?? 0 });
    const [kept, current] = [await whole(copy), await whole(original)];
    if (kept.length > 0) {
      if (current.length > 0 && (await isStartOf(current, kept))) return;
      if (await isStartOf(kept, current)) return appendFrom(original, kept.length, copy);
      // If a transcript is deleted while its agent runs, the agent starts the file again with its next record.
      if ((await readStartTime(this.conversation.store, original)) > (await stat(copy)).mtimeMs) {
        await replaceFile(original, async (temporary) => {
          await appendFrom(copy, 0, temporary);
          await appendFrom(original, 0, temporary);
        });
      }
    }
    await replaceFile(copy, (temporary) => appendFrom(original, 0, temporary));
  }
}
