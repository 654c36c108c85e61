// The machines that a dispatch, a new session or a move can go to.

import type { Dispatch } from '@roam/protocol/agents';
import { AUTO_MACHINE, LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Machine } from '@roam/protocol/machines';
import type { Catalog } from './dispatch-input.ts';

export interface MachineChoice {
  /** A request's `on`. */
  id: string;
  label: string;
  detail: string;
  isDisabled?: boolean;
}

/** The `on` of a query about a machine. This server needs none, and answers for `auto` too. */
export const otherMachine = (on: string | undefined) => (on === LOCAL_MACHINE || on === AUTO_MACHINE ? undefined : on);

/** Whether a request with this `on` runs, or may run, on another machine than the server's own. */
export const mayRunElsewhere = (on: string | undefined) => on !== undefined && on !== LOCAL_MACHINE;

/** Says what there is to know about a machine for someone who is about to choose it. */
export function machineDetail({ name, reachable, draining }: Pick<Machine, 'name' | 'reachable' | 'draining'>): string {
  if (!reachable) return 'unreachable';
  return [name === LOCAL_MACHINE && 'this server', draining && 'takes no new agents'].filter(Boolean).join(', ');
}

export const machineChoices = (machines: Machine[]): MachineChoice[] =>
  machines.map((machine) => ({
    id: machine.name,
    label: machine.name,
    detail: machineDetail(machine),
    isDisabled: !machine.reachable,
  }));

/**
 * The choices for a dispatch, or none if there is nothing to choose. A machine that was `chosen` and has been removed
 * stays among them, because a task must not go to another machine without the user's say.
 */
export function dispatchChoices(machines: Machine[], chosen: string | undefined): MachineChoice[] {
  const named = otherMachine(chosen);
  const removed = named && machines.every(({ name }) => name !== named) ? [named] : [];
  if (machines.length + removed.length === 0) return [];
  return [
    { id: '', label: 'Default', detail: 'where the repository is, or else this server' },
    { id: AUTO_MACHINE, label: 'Auto', detail: 'the machine with the most room' },
    ...machineChoices(machines),
    ...removed.map((name) => ({ id: name, label: name, detail: 'removed', isDisabled: true })),
  ];
}

/** Where a dispatch runs. Without `on`, that is where its repository is, and the hub chooses if several others have it. */
export function targetOf({ on, repo }: Pick<Dispatch, 'on' | 'repo'>, repos: Catalog['repos']): string {
  const [first = LOCAL_MACHINE, second] = repos.find(({ name }) => name === repo)?.machines ?? [];
  return on ?? (second && first !== LOCAL_MACHINE ? AUTO_MACHINE : first);
}

/** Where to look for the skills and subagents of a dispatch. */
export const offersQuery = ({ repo, cwd, on, from }: Dispatch) => ({
  repo,
  cwd: cwd ?? (otherMachine(on) ? undefined : from?.cwd),
  on: otherMachine(on),
});
