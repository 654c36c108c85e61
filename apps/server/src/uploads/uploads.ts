import { existsSync, linkSync, mkdirSync, readdirSync } from 'node:fs';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Profile } from '@roam/agents/profile';
import type { Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { firstFree, newId } from '../store/references.ts';

/** How long a file waits for the message that it goes with. */
const KEEP_MS = 24 * 3_600_000;

/** A name that an agent reads as one word, and that needs no quotes in a shell. */
function safeName(name: string): string {
  const { name: stem, ext } = parse(name.replace(/[^\p{L}\p{N}_.]+/gu, '-'));
  return ([...stem.replace(/^[.-]+/, '')].slice(0, 50).join('') || 'file') + ext.slice(0, 12).replace(/[.-]$/, '');
}

/** Files for agents. Each waits apart until a message takes it to its session, and then lasts as long as that. */
export class Uploads {
  private readonly home: Home;

  constructor(home: Home) {
    this.home = home;
  }

  async receive(wanted: string, bytes: Uint8Array) {
    await this.sweep();
    const [id, name] = [newId(), safeName(wanted)];
    await mkdir(join(this.home.uploads, id), { recursive: true, mode: 0o700 });
    await writeFile(join(this.home.uploads, id, name), bytes, { mode: 0o600 });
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

  private pathOf(id: string): string {
    const folder = join(this.home.uploads, id);
    const [name] = existsSync(folder) ? readdirSync(folder) : [];
    if (name) return join(folder, name);
    throw new RoamError('not-found', 'A file of this message is gone: uploads wait for a day.', 'Add it again.');
  }

  private async sweep(): Promise<void> {
    for (const id of await readdir(this.home.uploads).catch(() => [])) {
      const folder = join(this.home.uploads, id);
      const stats = await stat(folder).catch(() => undefined);
      if (stats && Date.now() - stats.mtimeMs > KEEP_MS) await rm(folder, { recursive: true, force: true });
    }
  }
}
