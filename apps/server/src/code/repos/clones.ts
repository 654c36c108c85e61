import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import { inOneLine, withoutSecrets } from '../../host/git/failures.ts';
import { Git, type Options } from '../../host/git/git.ts';
import { locate } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import { TRANSFER_MS } from '../../host/git/remote.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import { repoNameFrom } from './names.ts';
import type { Repos } from './repos.ts';

/** A clone is made in a folder that begins so, and moved into place when it is whole. */
const PARTIAL = '.partial-';

export interface Clone {
  name: string;
  url: string;
  path: string;
  progress: EventEmitter<{ line: [text: string]; end: [] }>;
  done: Promise<RepoRecord>;
  cancel(): void;
}

const comparable = (url: string) => withoutSecrets(url).replace(/\/*(\.git)?\/*$/, '');

/** The clones under way. One goes on when its client hangs up, and asking for the same URL joins it. */
export class Clones {
  private readonly running = new Set<Clone>();
  private readonly folder: string;
  private readonly repos: Repos;

  constructor(folder: string, repos: Repos) {
    this.folder = folder;
    this.repos = repos;
  }

  all(): Clone[] {
    return [...this.running];
  }

  /** Deletes what a server that was killed left half done. */
  async sweep(): Promise<void> {
    const names = await readdir(this.folder).catch(() => []);
    for (const name of names.filter((name) => name.startsWith(PARTIAL))) {
      await rm(join(this.folder, name), { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** Gives an earlier clone of the URL if there is one, even one that was forgotten. */
  async start(url: string, wanted: string | undefined, env: Variables): Promise<Clone | RepoRecord> {
    const isIt = (clone: Clone) => comparable(clone.url) === comparable(url) && clone.name === (wanted ?? clone.name);
    const earlier = this.all().find(isIt) ?? (await this.findFinished(url, wanted, env));
    return earlier ?? this.all().find(isIt) ?? this.begin(url, this.nameFor(url, wanted), env);
  }

  private async findFinished(url: string, wanted: string | undefined, env: Variables): Promise<RepoRecord | undefined> {
    await mkdir(this.folder, { recursive: true });
    for (const name of wanted ? [wanted] : await readdir(this.folder)) {
      const git = new Git(join(this.folder, name), env);
      if (name.startsWith(PARTIAL) || !existsSync(join(git.folder, '.git'))) continue;
      const origin = await git.answer('config', '--get', 'remote.origin.url');
      if (origin && comparable(origin) === comparable(url)) return this.register(git, wanted);
    }
    return undefined;
  }

  private nameFor(url: string, wanted: string | undefined): string {
    const hasFolder = (name: string) => existsSync(join(this.folder, name));
    if (wanted === undefined) return this.repos.freeName(repoNameFrom(url), hasFolder);
    this.repos.checkNameIsFree(wanted);
    if (!hasFolder(wanted)) return wanted;
    const cause = `${join(this.folder, wanted)} holds another repository.`;
    throw new RoamError('name-taken', cause, 'Choose another name, or delete that folder.');
  }

  private begin(url: string, name: string, env: Variables): Clone {
    const path = join(this.folder, name);
    const progress: Clone['progress'] = new EventEmitter();
    const cancelling = new AbortController();
    const tell = (text: string) => progress.emit('line', withoutSecrets(text));
    let unfinished = '';
    const onProgress = (chunk: string) => {
      const lines = (unfinished + chunk).split(/[\r\n]/);
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (/^(remote: )?[A-Z][a-z]+ [a-z]+:\s+\d/.test(line)) tell(line.trimEnd());
    };
    const options = { quietMs: TRANSFER_MS, signal: cancelling.signal, onProgress };

    this.repos.reserved.add(name);
    const done = this.download(url, new Git(path, env), options, tell)
      .finally(() => {
        this.repos.reserved.delete(name);
        this.running.delete(clone);
      })
      .then(() => this.register(new Git(path, env), name));
    const clone = { name, url: withoutSecrets(url), path, progress, done, cancel: () => cancelling.abort() };
    this.running.add(clone);
    return clone;
  }

  private async download(url: string, git: Git, options: Options, tell: (text: string) => void): Promise<void> {
    const partial = await mkdtemp(join(this.folder, PARTIAL));
    try {
      const deed = `clone ${withoutSecrets(url)}`;
      await git.in(partial).text(['clone', '--progress', '--origin=origin', '--', url, '.'], { ...options, deed });
      await git
        .in(partial)
        .text(['submodule', 'update', '--init', '--recursive', '--progress'], {
          ...options,
          deed: 'fetch its submodules',
        })
        .catch((error) => tell(inOneLine(error)));
      options.signal?.throwIfAborted();
      await rename(partial, git.folder);
    } catch (error) {
      await rm(partial, { recursive: true, force: true, maxRetries: 3 });
      if (!options.signal?.aborted) throw error;
      throw new RoamError('refused', 'The clone was given up, with `roam repo rm`.', 'Add it again to start over.');
    }
  }

  private async register(git: Git, name: string | undefined): Promise<RepoRecord> {
    const location = await locate(git);
    if (location) return this.repos.know(location, name, true);
    throw new RoamError('git-failed', `${git.folder} is no longer a repository.`, 'Delete it, and try again.');
  }
}
