// Finds the repository that a request names, on whichever machine has it.

import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Repo } from '@roam/protocol/repos';
import { isRemoteUrl, remoteIdentity } from '@roam/protocol/work-text';
import { asRemoteUrl } from '../../actions/dispatch-folder.ts';
import { remoteUrlOf } from '../../code/repos/by-remote.ts';
import type { Repos } from '../../code/repos/repos.ts';
import { type Machines, nameOf, type Target } from '../../machines/machines.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import { ambiguousError, splitQualified } from '../locator.ts';

export interface RepositoryDeps {
  repos: Repos;
  machines: Machines;
}

export interface FoundRepository {
  /** The remote's URL. Without one, the repository exists only on `holders[0]`. */
  url: string | undefined;
  name: string;
  /** The machines that are known to have it. */
  holders: Target[];
}

async function listOn(machine: RemoteMachine): Promise<Repo[]> {
  const repos = machine.isReachable ? await machine.whileResponsive(machine.call('GET /repos').catch(() => [])) : [];
  return repos?.filter(({ state }) => state === 'ready') ?? [];
}

export async function findOnMachine(machine: RemoteMachine, url: string): Promise<Repo | undefined> {
  return (await listOn(machine)).find((repo) => repo.url && remoteIdentity(repo.url) === remoteIdentity(url));
}

/** A name means the hub's own repository, or else that of the `preferred` machine, or else that of any machine. */
export async function findRepository(
  { repos, machines }: RepositoryDeps,
  reference: string,
  preferred: Target | undefined,
): Promise<FoundRepository> {
  const qualified = splitQualified(machines, reference);
  // An SSH remote looks the same, but has a slash after the colon.
  const only = qualified?.rest.includes('/') ? undefined : qualified;
  if (!only && isRemoteUrl(reference)) return { url: reference, name: reference, holders: [] };
  const name = only?.rest ?? reference;
  const fits = (repo: { name: string; path: string }) => repo.name === name || repo.path === name;
  const findHere = async (): Promise<FoundRepository> => {
    const url = await remoteUrlOf(repos.find(name).gitDir);
    return { url: url && asRemoteUrl(url), name, holders: [LOCAL_MACHINE] };
  };
  if (only ? only.target === LOCAL_MACHINE : repos.all().some(fits)) return findHere();

  const asked = machines.all().filter((machine) => machine === (only?.target ?? machine));
  const lists = await Promise.all(
    asked.map(async (machine) => (await listOn(machine)).filter(fits).map(({ url }) => ({ machine, url }))),
  );
  const all = lists.flat();
  const onPreferred = all.filter(({ machine }) => machine === preferred);
  const found = onPreferred.length > 0 ? onPreferred : all;
  const [first] = found;
  if (!first && only)
    throw new RoamError(
      'unknown-repo',
      `"${nameOf(only.target)}" has no repository named "${name}", or is unreachable.`,
      '`roam repo ls` lists them.',
    );
  if (!first) return findHere();
  const identities = new Set(found.map(({ machine, url }) => (url ? remoteIdentity(url) : machine)));
  if (identities.size > 1)
    throw ambiguousError(
      name,
      found.map(({ machine }) => `${machine.name}:${name}`),
    );
  return { url: first.url ? asRemoteUrl(first.url) : undefined, name, holders: found.map(({ machine }) => machine) };
}

/** What to call the repository on a machine that does not have to clone it. Undefined if that machine does not have it. */
export async function nameOn(
  machine: RemoteMachine,
  { url, name, holders }: FoundRepository,
): Promise<string | undefined> {
  if (holders.includes(machine)) return name;
  return url === undefined ? undefined : (await findOnMachine(machine, url))?.name;
}
