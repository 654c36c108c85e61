import { LOCAL_MACHINE, onMachine } from '@roam/protocol/machine-text';
import type { Repo } from '@roam/protocol/repos';
import { remoteIdentity } from '@roam/protocol/work-text';

/** A repository, on however many machines. `name` is what a dispatch calls it. */
export interface MergedRepo extends Repo {
  machines: string[];
}

/**
 * Makes one entry of the repositories that have the same remote on different machines. If two entries would have one
 * name, the later is called `MACHINE:NAME`. This server's own repositories come first, and keep their names.
 */
export function mergeRepos(repos: Repo[]): MergedRepo[] {
  const merged: MergedRepo[] = [];
  const isElsewhere = ({ machine }: Repo) => Number(machine !== LOCAL_MACHINE);
  // An older server names no machine.
  const placed = repos.map((repo) => ({ ...repo, machine: repo.machine ?? LOCAL_MACHINE }));
  for (const repo of placed.sort((a, b) => isElsewhere(a) - isElsewhere(b))) {
    const identity = repo.url && remoteIdentity(repo.url);
    const same = merged.find(
      ({ url, machines }) => url && remoteIdentity(url) === identity && !machines.includes(repo.machine),
    );
    const isTaken = merged.some(({ name }) => name === repo.name);
    if (same) same.machines.push(repo.machine);
    else
      merged.push({
        ...repo,
        name: isTaken ? onMachine(repo.machine, repo.name) : repo.name,
        machines: [repo.machine],
      });
  }
  return merged;
}

/** Where a repository is: its folder if only this server has it, or else its machines. */
export const repoPlace = ({ path, machines }: Pick<MergedRepo, 'path' | 'machines'>) =>
  machines.every((machine) => machine === LOCAL_MACHINE) ? path : `on ${machines.join(', ')}`;

/** The entry that stands for one machine's repository. */
export const entryFor = (repo: Repo, merged: MergedRepo[]) =>
  merged.find(({ machine, path }) => machine === repo.machine && path === repo.path) ??
  merged.find(({ url }) => url && repo.url && remoteIdentity(url) === remoteIdentity(repo.url));
