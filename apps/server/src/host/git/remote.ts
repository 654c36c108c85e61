import type { Git, GitOptions } from './git.ts';
import { withRepoLock } from './repo-lock.ts';

/** A remote that is silent for this long counts as unreachable. A transfer has the longer limit. */
const LISTING_TIMEOUT_MS = 20_000;
export const TRANSFER_TIMEOUT_MS = 120_000;

const USUAL_BRANCHES = ['main', 'master'];

export interface RemoteListing {
  /** Each branch's commit id, by the branch's name. */
  branches: Map<string, string>;
  defaultBranch: string | undefined;
}

export class Remote {
  readonly name: string;
  private readonly git: Git;
  private readonly gitDir: string;
  private listing: Promise<RemoteListing> | undefined;

  constructor(git: Git, gitDir: string, name: string) {
    this.git = git;
    this.gitDir = gitDir;
    this.name = name;
  }

  /** Returns the remote that branches are pushed to: `origin`, or else the first remote. */
  static async of(git: Git, gitDir: string): Promise<Remote | undefined> {
    const names = await git.lines(['remote']);
    const name = names.includes('origin') ? 'origin' : names[0];
    return name === undefined ? undefined : new Remote(git, gitDir, name);
  }

  trackingRef(branch: string): string {
    return `refs/remotes/${this.name}/${branch}`;
  }

  /** Returns the URL as it is configured, before any `insteadOf` rule is applied. */
  url(): Promise<string | undefined> {
    return this.git.tryText('config', '--get', `remote.${this.name}.url`);
  }

  /** Lists the remote's branches. The remote is contacted only the first time. */
  list(): Promise<RemoteListing> {
    const args = ['ls-remote', '--symref', '--', this.name, 'HEAD', 'refs/heads/*'];
    this.listing ??= this.git.lines(args, this.listingOptions).then(parseListing);
    return this.listing;
  }

  /** Like `list`, but from the tracking refs of the last fetch, without contacting the remote. */
  async listLastFetched(): Promise<RemoteListing> {
    const prefix = this.trackingRef('');
    const refs = [...(await this.git.refs(prefix))].filter(([name]) => name !== `${prefix}HEAD`);
    const head = await this.git.tryText('symbolic-ref', '--quiet', `${prefix}HEAD`);
    const branches = new Map(refs.map(([name, commit]) => [name.slice(prefix.length), commit]));
    return withDefault(branches, head?.slice(prefix.length));
  }

  /** Updates a branch's tracking ref, and returns its commit. If several calls come at once, only the first has to fetch. */
  async fetchBranch(branch: string): Promise<string | undefined> {
    const advertised = (await this.list()).branches.get(branch);
    const ref = this.trackingRef(branch);
    if (advertised === undefined) return undefined;
    return withRepoLock(this.gitDir, async () => {
      if ((await this.git.commitOf(ref)) !== advertised) await this.transfer(`+refs/heads/${branch}:${ref}`, branch);
      return this.git.commitOf(ref);
    });
  }

  /** Fetches a pull request, and returns its head commit. Returns undefined if the remote has no such pull request. */
  async fetchPullRequest(number: number): Promise<string | undefined> {
    const ref = `refs/pull/${number}/head`;
    const line = await this.git.text(['ls-remote', '--', this.name, ref], this.listingOptions);
    const [commit] = line.split('\t');
    if (!commit) return undefined;
    await withRepoLock(this.gitDir, () => this.transfer(ref, `pull request ${number}`));
    return commit;
  }

  private get listingOptions(): GitOptions {
    return { action: `reach the remote "${this.name}"`, quietMs: LISTING_TIMEOUT_MS };
  }

  private transfer(refspec: string, what: string): Promise<string> {
    const flags = ['--progress', '--no-write-fetch-head', '--no-recurse-submodules'];
    return this.git.text(['fetch', ...flags, '--', this.name, refspec], {
      action: `fetch ${what}`,
      quietMs: TRANSFER_TIMEOUT_MS,
    });
  }
}

function parseListing(lines: string[]): RemoteListing {
  const entries = lines.map((line) => /^(\w+)\trefs\/heads\/(.+)/.exec(line)).filter((match) => match !== null);
  const head = lines.map((line) => /^ref: refs\/heads\/(.+)\tHEAD$/.exec(line)?.[1]).find(Boolean);
  return withDefault(new Map(entries.map(([, commit = '', name = '']) => [name, commit])), head);
}

/** Chooses the default branch. HEAD is only the first guess, because in a bare repository it often names a missing branch. */
function withDefault(branches: Map<string, string>, head: string | undefined): RemoteListing {
  const candidates = [head ?? '', ...USUAL_BRANCHES, ...branches.keys()];
  return { branches, defaultBranch: candidates.find((name) => branches.has(name)) };
}
