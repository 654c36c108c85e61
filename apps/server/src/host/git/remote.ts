import type { Git } from './git.ts';
import { inTurnAt } from './turns.ts';

/** A remote that says nothing for this long is taken to be out of reach. A transfer reports its progress. */
const LISTING_MS = 20_000;
export const TRANSFER_MS = 120_000;

const USUAL_BRANCHES = ['main', 'master'];

export interface Listing {
  /** Commits, by the names of their branches. */
  branches: Map<string, string>;
  defaultBranch: string | undefined;
}

export class Remote {
  readonly name: string;
  private readonly git: Git;
  private readonly gitDir: string;
  private listing: Promise<Listing> | undefined;

  constructor(git: Git, gitDir: string, name: string) {
    this.git = git;
    this.gitDir = gitDir;
    this.name = name;
  }

  /** The remote that branches are pushed to. */
  static async of(git: Git, gitDir: string): Promise<Remote | undefined> {
    const names = await git.lines(['remote']);
    const name = names.includes('origin') ? 'origin' : names[0];
    return name === undefined ? undefined : new Remote(git, gitDir, name);
  }

  trackingRef(branch: string): string {
    return `refs/remotes/${this.name}/${branch}`;
  }

  /** As it is written, before any `insteadOf`. */
  url(): Promise<string | undefined> {
    return this.git.answer('config', '--get', `remote.${this.name}.url`);
  }

  /** Asks the remote once, and remembers the answer. */
  list(): Promise<Listing> {
    const options = { deed: `reach the remote "${this.name}"`, quietMs: LISTING_MS };
    const asking = () => this.git.lines(['ls-remote', '--symref', '--', this.name, 'HEAD', 'refs/heads/*'], options);
    this.listing ??= asking().then(parseListing);
    return this.listing;
  }

  /** What the last fetch left, in the same form. */
  async lastSeen(): Promise<Listing> {
    const prefix = this.trackingRef('');
    const refs = [...(await this.git.refs(prefix))].filter(([name]) => name !== `${prefix}HEAD`);
    const head = await this.git.answer('symbolic-ref', '--quiet', `${prefix}HEAD`);
    const branches = new Map(refs.map(([name, commit]) => [name.slice(prefix.length), commit]));
    return withDefault(branches, head?.slice(prefix.length));
  }

  /** Brings a branch's tracking ref up to date, and gives its commit. Of many at once, only the first has to fetch. */
  async fetchBranch(branch: string): Promise<string | undefined> {
    const advertised = (await this.list()).branches.get(branch);
    const ref = this.trackingRef(branch);
    if (advertised === undefined) return undefined;
    return inTurnAt(this.gitDir, async () => {
      if ((await this.git.commitOf(ref)) !== advertised) await this.transfer(`+refs/heads/${branch}:${ref}`, branch);
      return this.git.commitOf(ref);
    });
  }

  /** Gives nothing if the remote has no such pull request. */
  async fetchPullRequest(number: number): Promise<string | undefined> {
    const options = { deed: `reach the remote "${this.name}"`, quietMs: LISTING_MS };
    const [commit] = (await this.git.text(['ls-remote', '--', this.name, `refs/pull/${number}/head`], options)).split(
      '\t',
    );
    if (commit) await inTurnAt(this.gitDir, () => this.transfer(`refs/pull/${number}/head`, `pull request ${number}`));
    return commit || undefined;
  }

  private transfer(refspec: string, what: string): Promise<string> {
    const flags = ['--progress', '--no-write-fetch-head', '--no-recurse-submodules'];
    return this.git.text(['fetch', ...flags, '--', this.name, refspec], {
      deed: `fetch ${what}`,
      quietMs: TRANSFER_MS,
    });
  }
}

function parseListing(lines: string[]): Listing {
  const entries = lines.map((line) => /^(\w+)\trefs\/heads\/(.+)/.exec(line)).filter((match) => match !== null);
  const head = lines.map((line) => /^ref: refs\/heads\/(.+)\tHEAD$/.exec(line)?.[1]).find(Boolean);
  return withDefault(new Map(entries.map(([, commit = '', name = '']) => [name, commit])), head);
}

/** A bare repository's HEAD often names a branch that was never pushed. */
function withDefault(branches: Map<string, string>, head: string | undefined): Listing {
  const candidates = [head ?? '', ...USUAL_BRANCHES, ...branches.keys()];
  return { branches, defaultBranch: candidates.find((name) => branches.has(name)) };
}
