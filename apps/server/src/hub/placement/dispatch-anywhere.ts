// Decides what `POST /agents` and `POST /sessions` mean on a hub: on which machine, and in which folder there.

import { posix } from 'node:path';
import type { Dispatch } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import { AUTO_MACHINE, LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { NewSession, Session } from '@roam/protocol/schemas';
import { hubOnlyError } from '../../access/authority.ts';
import { inSameRepository } from '../../actions/dispatch-folder.ts';
import type { RequestKey } from '../../actions/request-key.ts';
import { lacksError } from '../../machines/features.ts';
import { nameOf, type Target } from '../../machines/machines.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import type { Settings } from '../../platform/settings.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import { forward } from '../forward.ts';
import type { HubRequest } from '../hub-request.ts';
import type { ItemDeps } from '../items.ts';
import type { PendingDispatches } from './pending-dispatches.ts';
import { type FoundRepository, findOnMachine, findRepository, nameOn, type RepositoryDeps } from './repositories.ts';

export interface DispatchAnywhereDeps extends ItemDeps, RepositoryDeps {
  pendingDispatches: PendingDispatches;
  sessions: SessionRegistry;
  settings: Settings;
}

export const teamError = (cause: string, remedy: string) =>
  new RoamError('refused', `A team lives on one machine for now. ${cause}`, remedy);

/** The machine on which the group is a team. A group without a coordinator is only a label, and can be on several. */
function machineOfTeam(
  { sessions, locator, hubDirectory, machines }: DispatchAnywhereDeps,
  { group, coordinator }: Dispatch,
): Target | undefined {
  if (group === undefined) return undefined;
  const here = sessions
    .all()
    .filter(({ record }) => record.group === group)
    .flatMap(({ id }) => locator.viewOf(id) ?? []);
  const members = [...here, ...hubDirectory.all().filter((view) => view.group === group)];
  const makesTeam = (view: Session) =>
    view.isCoordinator || view.startedBy !== null || (coordinator && view.agent !== null);
  const member = members.find((view) => makesTeam(view) && view.machine !== AUTO_MACHINE) ?? members.find(makesTeam);
  if (member?.machine === AUTO_MACHINE)
    throw teamError(`"${member.name}" of "${group}" has no machine yet.`, 'Wait until it has started.');
  return member && machines.named(member.machine);
}

async function chooseTarget(
  deps: DispatchAnywhereDeps,
  body: Dispatch,
): Promise<{ target: Target | undefined; repository: FoundRepository | undefined }> {
  const { on, repo, group } = body;
  const named = on === undefined || on === AUTO_MACHINE ? undefined : deps.machines.find(on);
  const repository = repo === undefined ? undefined : await findRepository(deps, repo, named);
  const team = machineOfTeam(deps, body);
  const [holder, ...otherHolders] = repository?.holders ?? [];
  const isPinned = repository && !repository.url;

  let target = named;
  if (on === AUTO_MACHINE) target = team ?? (isPinned ? holder : undefined);
  // Without `on`, an agent runs where its repository is.
  if (on === undefined)
    target =
      !holder || holder === LOCAL_MACHINE ? LOCAL_MACHINE : (team ?? (otherHolders.length === 0 ? holder : undefined));
  if (team && target !== team)
    throw teamError(`"${group}" is on ${nameOf(team)}.`, `Dispatch on ${nameOf(team)}, or into another group.`);
  if (isPinned && holder && target !== holder)
    throw new RoamError(
      'unknown-repo',
      `"${repository.name}" on ${nameOf(holder)} has no remote, so another machine cannot clone it.`,
      `Give it a remote, or dispatch on ${nameOf(holder)}.`,
    );
  return { target, repository };
}

/** For a machine that cannot take an id from the hub, or clone by itself. */
async function dispatchOnEarlierRelease(
  deps: DispatchAnywhereDeps,
  machine: RemoteMachine,
  request: HubRequest,
  body: Dispatch,
  repository: FoundRepository | undefined,
) {
  const wanted = repository ?? (body.repo === undefined ? undefined : { url: body.repo, name: body.repo, holders: [] });
  const repo = wanted && (await nameOn(machine, wanted));
  if (wanted && !repo)
    throw lacksError(
      machine.record,
      `cloning a repository for a dispatch. \`roam repo add --on ${machine.name} URL\` clones it first`,
    );
  return forward(deps, machine, request, { body: { ...body, repo } });
}

export async function dispatchAnywhere(deps: DispatchAnywhereDeps, request: HubRequest): Promise<unknown> {
  const { pendingDispatches, settings } = deps;
  const body = request.body as Dispatch;
  const key = request.key as RequestKey;
  if (body.id ?? body.messageId) throw hubOnlyError("Choose a session's id");
  if (key.earlier) return (await pendingDispatches.answerRepeat(key.earlier)) ?? request.answerHere();

  const { target, repository } = await chooseTarget(deps, body);
  const repoOn = (machine: Target | undefined) =>
    machine && repository?.holders.includes(machine) ? repository.name : repository?.url;
  const answerHere = () => {
    body.repo = repoOn(LOCAL_MACHINE);
    return request.answerHere();
  };
  if (target === LOCAL_MACHINE) return answerHere();

  settings.reload();
  const portable = inSameRepository({
    ...body,
    agent: body.agent ?? settings.config.default_agent,
    repo: repoOn(target),
  });
  if (!target) return pendingDispatches.dispatchOnAny(portable, request, answerHere);
  await target.requireReachable();
  if (target.isDraining)
    throw new RoamError('refused', `"${target.name}" is drained, and takes no new agents.`, {
      cli: `Choose another machine, or use \`roam machine drain ${target.name} --undo\`.`,
      web: 'Choose another machine, or let it take agents again under Machines.',
    });
  if (!target.knowsHubs) return dispatchOnEarlierRelease(deps, target, request, portable, repository);
  return pendingDispatches.dispatchOn(target, portable, request);
}

/** A repository's skills are the same wherever it is, so they come from a machine that has it already. */
export async function listOffers(deps: DispatchAnywhereDeps, request: HubRequest): Promise<unknown> {
  const { on, repo } = request.query as Pick<Dispatch, 'on' | 'repo'>;
  const named = on === undefined || on === AUTO_MACHINE ? undefined : deps.machines.find(on);
  const { name, holders = [] } = repo === undefined ? {} : await findRepository(deps, repo, named);
  const target = (named && holders.includes(named) ? named : holders[0]) ?? named ?? LOCAL_MACHINE;
  request.query.repo = holders.length > 0 ? name : undefined;
  return target === LOCAL_MACHINE ? request.answerHere() : forward(deps, target, request);
}

/** A command starts in the same repository as its caller, if the machine has that. Only a login shell may start at home instead. */
export async function startSessionOn(
  deps: DispatchAnywhereDeps,
  machine: RemoteMachine,
  request: HubRequest,
): Promise<unknown> {
  const { cwd, from, command, shellLine } = request.body as NewSession;
  if (cwd !== undefined || !from) return forward(deps, machine, request);
  await machine.requireReachable();
  const repo = from.checkout && (await findOnMachine(machine, from.checkout.url));
  if (repo)
    return forward(deps, machine, request, {
      body: { ...request.body, cwd: posix.join(repo.path, from.checkout?.folder ?? '') },
    });
  if (!command && !shellLine) return forward(deps, machine, request);
  const remedy = `Name a folder on that machine with --cwd${from.checkout ? ', or clone the repository there with `roam repo add --on`' : ''}.`;
  throw new RoamError('missing-folder', `"${machine.name}" has no folder that corresponds to ${from.cwd}.`, remedy);
}
