import { existsSync, linkSync, mkdirSync, readdirSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Profile } from '@roam/agents/profile/schema';
import type { Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import type { Clock } from '../../platform/clock.ts';
import { firstFree, newId } from '../../platform/ids.ts';
import type { OnError } from '../../platform/log.ts';
import { type Recipient, readablePath, removeCopies } from './upload-copies.ts';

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

/** Files that users upload for agents. An upload waits in the home until a message attaches it, which links it into the session's folder. */
export class Uploads {
  private readonly home: Home;
  private readonly clock: Clock;
  private readonly onError: OnError;

  constructor({ home, clock, onError }: { home: Home; clock: Clock; onError: OnError }) {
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

  /** Throws if one of these uploads has expired. */
  checkExist(ids: string[] = []): void {
    for (const id of ids) this.pathOf(id);
  }

  /** Links the uploads into the session's folder. Returns the text with a line added for each, in the form that the agent expects. */
  attach(session: Recipient, profile: Profile | undefined, text: string, ids: string[] = []): string {
    const folder = join(this.home.session(session.id), 'uploads');
    const lines = ids.map((id) => {
      const waiting = this.pathOf(id);
      const { name, ext } = parse(waiting);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const path = join(folder, firstFree(name, (stem) => existsSync(join(folder, stem + ext))) + ext);
      // The file is linked and not moved, so that it is still there for another try if this message fails.
      linkSync(waiting, path);
      return (profile?.input.file_mention ?? '{path}').replace('{path}', () => readablePath(path, session, profile));
    });
    return lines.length > 0 ? `${text.trimEnd()}\n\n${lines.join('\n')}` : text;
  }

  /** Deletes the uploads that a killed server left half written, and starts deleting expired ones. */
  async start(): Promise<void> {
    this.clock.every(SWEEP_MS, () => this.deleteExpired().catch(this.onError));
    for (const name of await namesIn(this.home.uploads))
      if (name.endsWith(PARTIAL)) await rm(join(this.home.uploads, name), ALL).catch(this.onError);
    await this.deleteExpired().catch(this.onError);
  }

  /** For a session's removal: deletes the originals and the copies of its files, which are outside its folder. */
  async removeFor(session: Recipient): Promise<void> {
    const attached = new Set(await inodesIn(join(this.home.session(session.id), 'uploads')));
    if (attached.size === 0) return;
    await removeCopies(session).catch(this.onError);
    // An attached file is a hard link to its original, so they have the same inode.
    for (const id of await namesIn(this.home.uploads)) {
      const folder = join(this.home.uploads, id);
      if ((await inodesIn(folder)).some((inode) => attached.has(inode))) await rm(folder, ALL);
    }
  }

  private pathOf(id: string): string {
    const folder = join(this.home.uploads, id);
    const [name] = existsSync(folder) ? readdirSync(folder) : [];
    if (name) return join(folder, name);
    throw new RoamError('not-found', 'A file of this message is gone: uploads wait for a day.', 'Add it again.');
  }

  private async deleteExpired(): Promise<void> {
    for (const id of await namesIn(this.home.uploads)) {
      const folder = join(this.home.uploads, id);
      const stats = await stat(folder).catch(() => undefined);
      if (stats && this.clock.now() - stats.mtimeMs > KEEP_MS) await rm(folder, ALL);
    }
  }
}
