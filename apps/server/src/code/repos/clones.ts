import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import { withoutSecrets } from '@roam/protocol/work-text';
import { formatAsWarning } from '../../host/git/failures.ts';
import { Git, type GitOptions } from '../../host/git/git.ts';
import { locateRepository } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import { TRANSFER_TIMEOUT_MS } from '../../host/git/remote.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import { repoNameFrom } from './names.ts';
import type { Repos } from './repos.ts';

/** A clone is made in a temporary folder with this prefix, and is moved into place once it is complete. */
const PARTIAL_PREFIX = '.partial-';

export interface Clone {
  name: string;
  url: string;
  path: string;
  progress: EventEmitter<{ line: [text: string]; end: [] }>;
  done: Promise<RepoRecord>;
  cancel(): void;
}

const normalizeUrl = (url: string) => withoutSecrets(url).replace(/\/*(\.git)?\/*$/, '');

/** Runs clones. A clone continues if its client disconnects, and a second request for the same URL joins it. */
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

  /** Deletes the incomplete clones that a killed server left behind. */
  async removePartialClones(): Promise<void> {
    const names = await readdir(this.folder).catch(() => []);
    for (const name of names.filter((name) => name.startsWith(PARTIAL_PREFIX))) {
      await rm(join(this.folder, name), { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /**
   * Starts a clone. If the URL is being cloned or was cloned before, returns that clone instead, even after `roam repo
   * rm`.
   */
  async start(url: string, requestedName: string | undefined, env: Variables): Promise<Clone | RepoRecord> {
    const isSameClone = (clone: Clone) =>
      normalizeUrl(clone.url) === normalizeUrl(url) && clone.name === (requestedName ?? clone.name);
    const earlier = this.all().find(isSameClone) ?? (await this.findFinished(url, requestedName, env));
    return earlier ?? this.all().find(isSameClone) ?? this.begin(url, this.nameFor(url, requestedName), env);
  }

  private async findFinished(
    url: string,
    requestedName: string | undefined,
    env: Variables,
  ): Promise<RepoRecord | undefined> {
    await mkdir(this.folder, { recursive: true });
    for (const name of requestedName ? [requestedName] : await readdir(this.folder)) {
      const git = new Git(join(this.folder, name), env);
      if (name.startsWith(PARTIAL_PREFIX) || !existsSync(join(git.folder, '.git'))) continue;
      const origin = await git.tryText('config', '--get', 'remote.origin.url');
      if (origin && normalizeUrl(origin) === normalizeUrl(url)) return this.register(git, requestedName);
    }
    return undefined;
  }

  private nameFor(url: string, requestedName: string | undefined): string {
    const hasFolder = (name: string) => existsSync(join(this.folder, name));
    if (requestedName === undefined) return this.repos.freeName(repoNameFrom(url), hasFolder);
    this.repos.checkNameIsFree(requestedName);
    if (!hasFolder(requestedName)) return requestedName;
    const cause = `${join(this.folder, requestedName)} holds another repository.`;
    throw new RoamError('name-taken', cause, 'Choose another name, or delete that folder.');
  }

  private begin(url: string, name: string, env: Variables): Clone {
    const path = join(this.folder, name);
    const progress: Clone['progress'] = new EventEmitter();
    const cancelling = new AbortController();
    const reportProgress = (text: string) => progress.emit('line', withoutSecrets(text));
    let unfinished = '';
    const onProgress = (chunk: string) => {
      const lines = (unfinished + chunk).split(/[\r\n]/);
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (/^(remote: )?[A-Z][a-z]+ [a-z]+:\s+\d/.test(line)) reportProgress(line.trimEnd());
    };
    const options = { quietMs: TRANSFER_TIMEOUT_MS, signal: cancelling.signal, onProgress };

    this.repos.reserved.add(name);
    const done = this.download(url, new Git(path, env), options, reportProgress)
      .finally(() => {
        this.repos.reserved.delete(name);
        this.running.delete(clone);
      })
      .then(() => this.register(new Git(path, env), name));
    const clone = { name, url: withoutSecrets(url), path, progress, done, cancel: () => cancelling.abort() };
    this.running.add(clone);
    return clone;
  }

  private async download(
    url: string,
    git: Git,
    options: GitOptions,
    reportProgress: (text: string) => void,
  ): Promise<void> {
    const partial = await mkdtemp(join(this.folder, PARTIAL_PREFIX));
    try {
      const action = `clone ${withoutSecrets(url)}`;
      await git.in(partial).text(['clone', '--progress', '--origin=origin', '--', url, '.'], { ...options, action });
      await git
        .in(partial)
        .text(['submodule', 'update', '--init', '--recursive', '--progress'], {
          ...options,
          action: 'fetch its submodules',
        })
        .catch((error) => reportProgress(formatAsWarning(error)));
      options.signal?.throwIfAborted();
      await rename(partial, git.folder);
    } catch (error) {
      await rm(partial, { recursive: true, force: true, maxRetries: 3 });
      if (!options.signal?.aborted) throw error;
      throw new RoamError(
        'refused',
        { cli: 'The clone was cancelled with `roam repo rm`.', web: 'The clone was cancelled.' },
        'Add it again to start over.',
      );
    }
  }

  private async register(git: Git, name: string | undefined): Promise<RepoRecord> {
    const location = await locateRepository(git);
    if (location) return this.repos.register(location, name, true);
    throw new RoamError('git-failed', `${git.folder} is no longer a repository.`, 'Delete it, and try again.');
  }
}
