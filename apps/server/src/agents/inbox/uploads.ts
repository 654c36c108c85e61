import { existsSync, linkSync, mkdirSync, readdirSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Profile } from '@roam/agents/profile/schema';
import type { Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { firstFree, newId } from '../../platform/references.ts';

/** How long a file waits for the message that it goes with. */
const KEEP_MS = 24 * 3_600_000;
const SWEEP_MS = 3_600_000;

/** Ends the name of an upload's folder until the file is whole. */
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

/** Files for agents. Each waits apart until a message takes it to its session, and then lasts as long as that. */
export class Uploads {
  private readonly home: Home;

  constructor(home: Home) {
    this.home = home;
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

  /** Throws unless all are there. */
  check(ids: string[] = []): void {
    for (const id of ids) this.pathOf(id);
  }

  /** Gives the text with a line for each file, in the form in which the agent takes one. */
  handOver(sessionId: string, profile: Profile | undefined, text: string, ids: string[] = []): string {
    const folder = join(this.home.session(sessionId), 'uploads');
    const lines = ids.map((id) => {
      const waiting = this.pathOf(id);
      const { name, ext } = parse(waiting);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const path = join(folder, firstFree(name, (stem) => existsSync(join(folder, stem + ext))) + ext);
      // A link leaves it for another try, if this message fails.
      linkSync(waiting, path);
      return (profile?.input.file_mention ?? '{path}').replace('{path}', () => path);
    });
    return lines.length > 0 ? `${text.trimEnd()}\n\n${lines.join('\n')}` : text;
  }

  /** Deletes what a killed server left half written, and from then on each file that has waited for too long. */
  async recover(onFault: (error: unknown) => void): Promise<void> {
    for (const name of await namesIn(this.home.uploads))
      if (name.endsWith(PARTIAL)) await rm(join(this.home.uploads, name), ALL);
    await this.sweep();
    setInterval(() => this.sweep().catch(onFault), SWEEP_MS);
  }

  /** Deletes the waiting copies of the files that a session was handed. They are hard links to its own. */
  async forget(sessionId: string): Promise<void> {
    const handed = new Set(await inodesIn(join(this.home.session(sessionId), 'uploads')));
    for (const id of handed.size > 0 ? await namesIn(this.home.uploads) : []) {
      const folder = join(this.home.uploads, id);
      if ((await inodesIn(folder)).some((inode) => handed.has(inode))) await rm(folder, ALL);
    }
  }

  private pathOf(id: string): string {
    const folder = join(this.home.uploads, id);
    const [name] = existsSync(folder) ? readdirSync(folder) : [];
    if (name) return join(folder, name);
    throw new RoamError('not-found', 'A file of this message is gone: uploads wait for a day.', 'Add it again.');
  }

  private async sweep(): Promise<void> {
    for (const id of await namesIn(this.home.uploads)) {
      const folder = join(this.home.uploads, id);
      const stats = await stat(folder).catch(() => undefined);
      if (stats && Date.now() - stats.mtimeMs > KEEP_MS) await rm(folder, ALL);
    }
  }
}
