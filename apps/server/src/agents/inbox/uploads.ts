import { existsSync, linkSync, mkdirSync, readdirSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import type { Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import type { Clock } from '../../platform/clock.ts';
import { firstFree, newId } from '../../platform/ids.ts';
import type { OnError } from '../../platform/log.ts';
import { copyMentionedFiles, findCopyFolder, type Recipient, removeCopies } from './upload-copies.ts';

/** How long an upload is kept while no message uses it. */
const KEEP_MS = 24 * 3_600_000;
const SWEEP_MS = 3_600_000;

/** An upload's folder has this suffix until its file is completely written. */
const PARTIAL = '.partial';
const ALL = { recursive: true, force: true };

/** A name that an agent reads as one word, and that needs no quotes in a shell. */
function safeName(name: string): string {
  const { name: stem, ext } = parse(name.replace(/[^\p{L}\p{N}_.]+/gu, '-'));
  return ([...stem.replace(/^[.-]+/, '')].slice(0, 50).join('') || 'file') + ext.slice(0, 12).replace(/[.-]$/, '');
}

const namesIn = (folder: string) => readdir(folder).catch(() => []);

async function inodesIn(folder: string): Promise<number[]> {
  const files = (await namesIn(folder)).map((name) =>
    stat(join(folder, name)).then(
      ({ ino }) => [ino],
      () => [],
    ),
  );
  return (await Promise.all(files)).flat();
}

interface UploadsDeps {
  home: Home;
  clock: Clock;
  onError: OnError;
  /** Whether something that waits at the hub for a machine has this upload. */
  isAwaited(id: string): boolean;
}

/** Files that users upload for agents. An upload waits in the home until a message attaches it, which links it into the session's folder. */
export class Uploads {
  private readonly home: Home;
  private readonly clock: Clock;
  private readonly onError: OnError;
  private readonly isAwaited: UploadsDeps['isAwaited'];

  constructor({ home, clock, onError, isAwaited }: UploadsDeps) {
    this.isAwaited = isAwaited;
    this.home = home;
    this.clock = clock;
    this.onError = onError;
  }

  async receive(wanted: string, bytes: Uint8Array) {
    const [id, name] = [newId(), safeName(wanted)];
    const partial = join(this.home.uploads, id + PARTIAL);
    try {
      await mkdir(partial, { recursive: true, mode: 0o700 });
      await writeFile(join(partial, name), bytes, { mode: 0o600 });
      await rename(partial, join(this.home.uploads, id));
    } finally {
      await rm(partial, ALL);
    }
    return { id, name, size: bytes.length };
  }

  async read(id: string): Promise<{ name: string; bytes: Buffer<ArrayBuffer> }> {
    const path = this.pathOf(id);
    return { name: basename(path), bytes: await readFile(path) };
  }

  /** Throws if one of these uploads has expired. */
  checkExist(ids: string[] = []): void {
    for (const id of ids) this.pathOf(id);
  }

  /** Links the uploads into the session's folder. Returns the text with a line added for each, in the form that the agent expects. */
  attach(sessionId: string, profile: Profile | undefined, text: string, ids: string[] = []): string {
    const folder = this.folderOf(sessionId);
    const lines = ids.map((id) => {
      const waiting = this.pathOf(id);
      const { name, ext } = parse(waiting);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const path = join(folder, firstFree(name, (stem) => existsSync(join(folder, stem + ext))) + ext);
      // The file is linked and not moved, so that it is still there for another try if this message fails.
      linkSync(waiting, path);
      return (profile?.input.file_mention ?? '{path}').replace('{path}', () => path);
    });
    return lines.length > 0 ? `${text.trimEnd()}\n\n${lines.join('\n')}` : text;
  }

  /**
   * Returns a message's text as it should be typed: naming fresh copies of its files, if the agent needs copies. The
   * stored text keeps the session's own paths, which outlast a restore.
   */
  withReadablePaths(text: string, session: Recipient, profile: Profile | undefined): string {
    const folder = this.folderOf(session.id);
    const adapter = profile && findAdapter(profile);
    if (!adapter || !text.includes(folder)) return text;
    try {
      const copyFolder = findCopyFolder(adapter, session);
      return copyFolder ? copyMentionedFiles(text, folder, copyFolder) : text;
    } catch (error) {
      this.onError(error);
      return text;
    }
  }

  hasAny(sessionId: string): boolean {
    return existsSync(this.folderOf(sessionId));
  }

  removeCopies(session: Recipient): Promise<void> {
    return removeCopies(session).catch(this.onError);
  }

  /** Deletes the uploads that a killed server left half written, and starts deleting expired ones. */
  async start(): Promise<void> {
    this.clock.every(SWEEP_MS, () => this.deleteExpired().catch(this.onError));
    for (const name of await namesIn(this.home.uploads))
      if (name.endsWith(PARTIAL)) await rm(join(this.home.uploads, name), ALL).catch(this.onError);
    await this.deleteExpired().catch(this.onError);
  }

  /** For a session's removal: deletes the original uploads of its files. They are hard links, so their inodes identify them. */
  async removeOriginals(sessionId: string): Promise<void> {
    const attached = new Set(await inodesIn(this.folderOf(sessionId)));
    for (const id of attached.size > 0 ? await namesIn(this.home.uploads) : []) {
      const folder = join(this.home.uploads, id);
      if ((await inodesIn(folder)).some((inode) => attached.has(inode))) await rm(folder, ALL);
    }
  }

  private folderOf(sessionId: string): string {
    return join(this.home.session(sessionId), 'uploads');
  }

  private pathOf(id: string): string {
    const folder = join(this.home.uploads, id);
    const [name] = existsSync(folder) ? readdirSync(folder) : [];
    if (name) return join(folder, name);
    throw new RoamError(
      'not-found',
      'A file attached to this message is gone: unsent uploads are deleted after a day.',
      'Add it again.',
    );
  }

  private async deleteExpired(): Promise<void> {
    for (const id of await namesIn(this.home.uploads)) {
      const folder = join(this.home.uploads, id);
      const stats = await stat(folder).catch(() => undefined);
      if (stats && this.clock.now() - stats.mtimeMs > KEEP_MS && !this.isAwaited(id)) await rm(folder, ALL);
    }
  }
}
