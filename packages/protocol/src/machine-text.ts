// How machines and their sessions are named, in the server and in all clients.

import type { Machine, MachineLoad, MissingMachine } from './machines.ts';
import type { Session } from './schemas.ts';
import { formatAge } from './session-text.ts';

/** The name of the server that a client talks to. */
export const LOCAL_MACHINE = 'local';

/** As a dispatch's `on`, lets the hub choose. It is also the `machine` of a dispatch for which no machine has room yet. */
export const AUTO_MACHINE = 'auto';

/** A reference that means this item on this machine. An item of the server itself needs no prefix. */
export const onMachine = (machine: string, name: string) => (machine === LOCAL_MACHINE ? name : `${machine}:${name}`);

export const qualifiedName = ({ machine, name }: Pick<Session, 'machine' | 'name'>) => onMachine(machine, name);

/** Whether a list should name each item's machine. */
export const hasOtherMachines = (items: { machine?: string }[]) =>
  items.some(({ machine = LOCAL_MACHINE }) => machine !== LOCAL_MACHINE);

/** Says that a merged result, such as a search or a list, lacks a machine's part. */
export const missingText = ({ machine, reason }: MissingMachine) =>
  `Results from "${machine}" are missing: ${reason.replace(/\.$/, '')}.`;

/** When the hub last heard from an unreachable machine, as in "last seen 3h ago". */
export const lastSeenText = ({ lastSeenAt }: Pick<Machine, 'lastSeenAt'>, now: number) =>
  lastSeenAt ? `last seen ${formatAge(lastSeenAt, now)}` : 'never seen';

/** Such as "load 1.2 on 8 cores, 12 GB free, 3 of 4 working". */
export function loadText({ average, cores, freeMemoryMb, working, maxWorking }: MachineLoad): string {
  const memory = freeMemoryMb < 1024 ? `${Math.round(freeMemoryMb)} MB` : `${(freeMemoryMb / 1024).toFixed(1)} GB`;
  const agents = maxWorking === null ? working : `${working} of ${maxWorking}`;
  return `load ${average.toFixed(1)} on ${cores} ${cores === 1 ? 'core' : 'cores'}, ${memory} free, ${agents} working`;
}

/** Says how far a move has come. */
export function moveText({ to, step }: NonNullable<Session['move']>): string {
  return { waiting: `Moves to ${to} when its turn ends`, copying: `Moving to ${to}`, starting: `Starting on ${to}` }[
    step
  ];
}
