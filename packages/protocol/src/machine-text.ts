// How machines and their sessions are named, in the server and in all clients.

import type { Session } from './schemas.ts';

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
