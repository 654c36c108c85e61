// How machines and their sessions are named, in the server and in all clients.

import type { Session } from './schemas.ts';
import { formatAge, formatCommand } from './session-text.ts';

/** The name of the server that a client talks to. */
export const LOCAL_MACHINE = 'local';

/** As a dispatch's `on`, lets the hub choose. It is also the `machine` of a dispatch for which no machine has room yet. */
export const AUTO_MACHINE = 'auto';

/** A reference that means this item on this machine. An item of the server itself needs no prefix. */
export const onMachine = (machine: string, name: string) => (machine === LOCAL_MACHINE ? name : `${machine}:${name}`);

/** A session's name as a reference. One that waits for a machine has no machine to name yet. */
export const qualifiedName = ({ machine = LOCAL_MACHINE, name }: Pick<Session, 'machine' | 'name'>) =>
  machine === AUTO_MACHINE ? name : onMachine(machine, name);

/** What a user may call a session: its name alone, or with its machine in front, even if that is `local`. */
export const namesOf = ({ machine = LOCAL_MACHINE, name }: Pick<Session, 'machine' | 'name'>) => [
  name,
  `${machine}:${name}`,
];

/** An older server, which `roam login` may have chosen, sends no `reachable`. */
export const isUnreachable = ({ reachable }: Pick<Session, 'reachable'>) => reachable === false;

/** Whether a list should name each item's machine. */
export const hasOtherMachines = (items: { machine?: string }[]) =>
  items.some(({ machine = LOCAL_MACHINE }) => machine !== LOCAL_MACHINE);

/** Says that a merged result, such as a search or a list, lacks a machine's part. */
export const missingText = ({ machine, reason }: { machine: string; reason: string }) =>
  `Results from "${machine}" are missing. ${reason.charAt(0).toUpperCase()}${reason.slice(1).replace(/\.$/, '')}.`;

/** When the hub last heard from an unreachable machine, as in "last seen 3h ago". */
export const lastSeenText = ({ lastSeenAt }: Pick<Session, 'lastSeenAt'>, now: number) =>
  lastSeenAt ? `last seen ${formatAge(lastSeenAt, now)}` : 'never seen';

type Load = Record<'average' | 'cores' | 'freeMemoryMb' | 'working', number> & { maxWorking: number | null };

/** Such as "load 1.2 on 8 cores, 12 GB free, 3 of 4 working". */
export function loadText({ average, cores, freeMemoryMb, working, maxWorking }: Load): string {
  const memory = freeMemoryMb < 1024 ? `${Math.round(freeMemoryMb)} MB` : `${(freeMemoryMb / 1024).toFixed(1)} GB`;
  const agents = maxWorking === null ? working : `${working} of ${maxWorking}`;
  return `load ${average.toFixed(1)} on ${cores} ${cores === 1 ? 'core' : 'cores'}, ${memory} free, ${agents} working`;
}

/** Whether a move has stopped the session on one machine, and it does not go on yet on either. */
export const isInTransit = ({ move }: Pick<Session, 'move'>) => move !== null && move.step !== 'waiting';

/** Says how far a move has come. */
export function moveText({ to, step }: NonNullable<Session['move']>): string {
  return { waiting: `Moves to ${to} when its turn ends`, copying: `Moving to ${to}`, starting: `Starting on ${to}` }[
    step
  ];
}

/** The machine in a reference such as `server:T3`. Only for ids, which have no colon of their own. */
export const machineOf = (id: string) => /^([^:]+):/.exec(id)?.[1] ?? LOCAL_MACHINE;

/** The command with which a machine joins a hub. */
export const joinCommand = (link: string) => formatCommand(['roam', 'join', link]);

/** Such an id with its machine in front, even if that is this server, for a list that covers several machines. */
export const withItsMachine = (id: string) => (machineOf(id) === LOCAL_MACHINE ? `${LOCAL_MACHINE}:${id}` : id);
