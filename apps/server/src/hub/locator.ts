// Finds the machine of the session that a user means by an id or a name.

import { errorCode, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import { didYouMean } from '@roam/protocol/near-match';
import type { Session } from '@roam/protocol/schemas';
import { type Machines, nameOf, type Target } from '../machines/machines.ts';
import type { RemoteSessions } from '../machines/remote-sessions.ts';
import { matchPrefix, type SessionRegistry } from '../sessions/session-registry.ts';
import type { Directory } from '../view/directory.ts';
import type { HubDirectory } from './hub-directory.ts';
import type { Whereabouts } from './whereabouts.ts';

export interface Located {
  /** Undefined for a dispatch that waits for a machine. */
  target: Target | undefined;
  /** The session's id, if the hub knows it. It does not know the archived sessions of its machines. */
  id: string | undefined;
  /** What to call the session on its machine. A prefix stays one, so that the machine can refuse to delete by it. */
  reference: string;
}

interface LocatorDeps {
  machines: Machines;
  remoteSessions: RemoteSessions;
  hubDirectory: HubDirectory;
  sessions: SessionRegistry;
  directory: Directory;
  whereabouts: Whereabouts;
}

type Listed = Pick<Session, 'id' | 'name' | 'machine'>;

/** Splits `MACHINE:NAME`, if the first part is a machine. */
export function splitQualified(machines: Machines, reference: string): { target: Target; rest: string } | undefined {
  const [, name = '', rest] = /^([^:]+):(.+)$/.exec(reference) ?? [];
  const target = machines.named(name);
  return target && rest ? { target, rest } : undefined;
}

export function ambiguousError(reference: string, candidates: string[]): RoamError {
  return new RoamError(
    'ambiguous-id',
    `"${reference}" could mean ${candidates.join(', ')}.`,
    'Give one of those, or its id.',
  );
}

export class Locator {
  private readonly deps: LocatorDeps;

  constructor(deps: LocatorDeps) {
    this.deps = deps;
  }

  /** The machine of a listed session. */
  targetOf(id: string): Target | undefined {
    return this.deps.sessions.get(id) ? LOCAL_MACHINE : this.deps.remoteSessions.get(id)?.machine;
  }

  /** The view of a listed session, wherever it is. */
  viewOf(id: string): Session | undefined {
    const { sessions, directory, hubDirectory } = this.deps;
    const session = sessions.get(id);
    return session ? directory.view(session) : hubDirectory.get(id);
  }

  /**
   * A name that several machines have is refused, so that a command which is repeated cannot go on to the next machine.
   * With `prefersArchived`, the name of an archived session on another machine counts for more than a prefix.
   */
  async locate(reference: string, { prefersArchived = false } = {}): Promise<Located> {
    const { sessions, hubDirectory, machines, whereabouts } = this.deps;
    if (sessions.exists(reference) || hubDirectory.get(reference)) return this.at(reference, reference);
    const listed = this.listAll();
    const named = listed.filter(({ name }) => name === reference);
    if (named.length > 0) return this.only(named, reference, true);

    const qualified = splitQualified(machines, reference);
    if (qualified) return this.within(qualified.target, qualified.rest, listed);
    const archivedHere = this.findHere(reference);
    if (archivedHere?.name === reference) return { target: LOCAL_MACHINE, id: archivedHere.id, reference };
    const remembered = machines.get(whereabouts.machineIdOfSession(reference) ?? '');
    if (remembered) return { target: remembered, id: undefined, reference };

    const matches = matchPrefix(listed, reference);
    const asked =
      prefersArchived || (matches.length === 0 && !archivedHere) ? await this.askMachines(reference) : undefined;
    if (asked) return asked;
    if (matches.length > 0) return this.only(matches, reference, false);
    if (archivedHere || machines.all().length === 0) return { target: LOCAL_MACHINE, id: archivedHere?.id, reference };
    throw this.unknownError(reference, listed);
  }

  private listAll(): Listed[] {
    const { sessions, hubDirectory } = this.deps;
    return [
      ...sessions.all().map(({ id, name }) => ({ id, name, machine: LOCAL_MACHINE })),
      ...hubDirectory.listNames(),
    ];
  }

  private at(id: string, reference: string): Located {
    return { target: this.deps.sessions.exists(id) ? LOCAL_MACHINE : this.targetOf(id), id, reference };
  }

  private only(matches: Listed[], reference: string, isExact: boolean): Located {
    const [match, ...others] = matches as [Listed, ...Listed[]];
    if (others.length === 0) return this.at(match.id, isExact ? match.id : reference);
    // The server's own error is the familiar one.
    if (matches.every(({ machine }) => machine === LOCAL_MACHINE))
      return { target: LOCAL_MACHINE, id: undefined, reference };
    throw ambiguousError(
      reference,
      matches.slice(0, 10).map(({ machine, name }) => `${machine}:${name}`),
    );
  }

  private within(target: Target, reference: string, listed: Listed[]): Located {
    const own = listed.filter(({ machine }) => machine === nameOf(target));
    const exact = own.find(({ id }) => id === reference) ?? own.find(({ name }) => name === reference);
    const [match, ...others] = exact ? [exact] : matchPrefix(own, reference);
    return { target, id: others.length === 0 ? match?.id : undefined, reference: exact?.id ?? reference };
  }

  private findHere(reference: string) {
    try {
      return this.deps.sessions.find(reference);
    } catch {
      return undefined;
    }
  }

  /** Only a machine itself knows its archived sessions. */
  private async askMachines(reference: string): Promise<Located | undefined> {
    const { machines, remoteSessions } = this.deps;
    const asking = machines.all().map(async (machine) => {
      if (!machine.isResponsive) return [];
      const asked = machine.call('GET /sessions/:id', { params: { id: reference } }).catch((error) => {
        if (errorCode(error) === 'ambiguous-id') throw error;
      });
      const view = await machine.whileResponsive(asked);
      return view?.archivedAt && remoteSessions.maySpeakFor(machine, view.id) ? [{ machine, view }] : [];
    });
    const all = (await Promise.all(asking)).flat();
    const exact = all.filter(({ view }) => view.id === reference || view.name === reference);
    const [found, ...others] = exact.length > 0 ? exact : all;
    if (!found) return undefined;
    if (others.length === 0) return { target: found.machine, id: undefined, reference };
    throw ambiguousError(
      reference,
      [found, ...others].map(({ machine, view }) => `${machine.name}:${view.name}`),
    );
  }

  private unknownError(reference: string, listed: Listed[]): RoamError {
    const away = this.deps.machines.all().filter(({ isResponsive }) => !isResponsive);
    const unasked =
      away.length > 0
        ? ` The archive of ${away
            .map(({ name }) => name)
            .slice(0, 5)
            .join(', ')} could not be asked.`
        : '';
    const remedy = `${didYouMean(
      reference,
      listed.map(({ name }) => name),
    )}\`roam ls\` lists them.${unasked}`;
    return new RoamError('unknown-session', `No session has the id or name "${reference}".`, remedy);
  }
}
