// What `roam move` asks for: to move a session by its name, or to cancel that.

import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Actor, Session } from '@roam/protocol/schemas';
import { quote } from 'shlex';
import type { RequestKey } from '../../actions/request-key.ts';
import type { Locator } from '../../hub/locator.ts';
import type { HubMembership } from '../../machines/hub-membership.ts';
import { type Machines, nameOf, type Target } from '../../machines/machines.ts';
import type { Clock } from '../../platform/clock.ts';
import { sessionArchivedError } from '../../sessions/errors.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import { cannotMoveError } from '../errors.ts';
import type { Departures } from '../source/departures.ts';
import type { Moves } from './moves.ts';

/** A cancelled move ends within this time, unless its target has to answer and is away. */
const CANCEL_MS = 15_000;

export interface MoveRequestDeps {
  machines: Machines;
  hubMembership: HubMembership;
  locator: Locator;
  sessions: SessionRegistry;
  moves: Moves;
  departures: Departures;
  clock: Clock;
}

const noRightsOnHubError = (hubUrl: string) =>
  new RoamError(
    'refused',
    `This machine has joined the hub at ${hubUrl}, and has no rights there, so it cannot move agents.`,
    {
      cli: "Use the hub's web app. Or run `roam pair` on the hub, and give its link to `roam login` here.",
      web: "Use the hub's web app.",
    },
  );

async function findListed(
  { locator, sessions }: MoveRequestDeps,
  reference: string,
): Promise<{ view: Session; from: Target }> {
  const { target, id, reference: own } = await locator.locate(reference);
  // These two throw the usual errors for a name that fits no session, or several.
  const found =
    id !== undefined || !target
      ? undefined
      : target === LOCAL_MACHINE
        ? sessions.find(own)
        : await target.call('GET /sessions/:id', { params: { id: own } });
  const view = locator.viewOf(id ?? found?.id ?? '');
  if (!view) throw sessionArchivedError(found?.name ?? reference);
  if (!target)
    throw cannotMoveError(
      view.name,
      'It still waits for a machine that has room.',
      'Remove it, and dispatch it to that machine.',
    );
  return { view, from: target };
}

export async function moveSession(
  deps: MoveRequestDeps,
  reference: string,
  { to: name, now }: { to: string; now?: boolean },
  { actor, signal, key }: { actor: Actor; signal: AbortSignal; key: RequestKey },
) {
  const { machines, hubMembership, locator, moves } = deps;
  const hub = hubMembership.describe();
  if (hub && !machines.named(name)) throw noRightsOnHubError(hub.url);
  const to = machines.find(name);
  const { view, from } = await findListed(deps, reference);
  if (from === to && !moves.of(view.id))
    return { ...view, notes: key.earlier ? [] : [`It was on ${nameOf(to)} already.`] };
  // After a restart of the hub, a repeat of the request only waits for the move that it began.
  if (key.earlier && key.earlier !== moves.of(view.id)?.record.id)
    throw new RoamError(
      'move-failed',
      `The hub was restarted during the move, and "${view.name}" is on ${nameOf(from)}.`,
      'Try again.',
    );
  const move = await moves.begin({ session: view, from, to, actor, interruptAt: now ? 0 : undefined });
  key.store(move.record.id);
  const { failure, notes } = await moves.waitFor(move, signal);
  if (failure) throw failure;
  return { ...(locator.viewOf(view.id) ?? { ...view, machine: nameOf(to), move: null }), notes };
}

/** For a move of which this server is only the source. */
async function takeBack(
  { departures, sessions }: MoveRequestDeps,
  { id, name, move }: Session,
  force: boolean,
): Promise<void> {
  const departure = departures.of(sessions.find(id));
  if (!departure) throw new RoamError('refused', `"${name}" is arriving here.`, 'Cancel its move on the hub.');
  if (departure.isReleased && !force)
    throw new RoamError(
      'needs-confirmation',
      `"${name}" has been handed over to ${move?.to}, and may be running there. Only its hub knows.`,
      {
        cli: `Wait for the hub. If that is gone for good, \`roam move ${quote(name)} --cancel --force\` keeps the agent here, stopped.`,
        web: "Wait for the hub. If that is gone for good, take the agent back from a terminal on the server's machine.",
      },
    );
  await departures.finish(departure, departure.isReleased ? 'unknown' : 'given-up');
}

export async function cancelMove(deps: MoveRequestDeps, reference: string, force = false): Promise<void> {
  const { view, from } = await findListed(deps, reference);
  const move = deps.moves.of(view.id);
  if (!move) {
    if (!view.move) throw new RoamError('not-found', `"${view.name}" is not moving.`, 'Nothing is left to do.');
    if (from === LOCAL_MACHINE) await takeBack(deps, view, force);
    else
      await from
        .call('DELETE /sessions/:id/move', { params: { id: view.id }, query: { force } })
        .then(() => from.sync());
    return;
  }
  move.cancel();
  await deps.clock.waitAtMost(CANCEL_MS, move.result);
  const { name } = move.target;
  if (move.record.step === 'arrived')
    throw new RoamError('already-done', `"${view.name}" has arrived on ${name} already.`, 'Move it back.');
  if (move.record.step === 'starting')
    throw new RoamError(
      'machine-unreachable',
      `${name} was told to start "${view.name}", and has not said whether it did.`,
      {
        cli: `The move ends when it answers. If it is gone for good, \`roam machine rm ${name}\` frees the agent.`,
        web: 'The move ends when it answers. If it is gone for good, removing that machine frees the agent.',
      },
    );
}
