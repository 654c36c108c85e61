// Moves an agent to another machine, for both dashboards.

import type { Api } from '@roam/client/api';
import type { Machine } from '@roam/protocol/machines';
import type { Session } from '@roam/protocol/schemas';
import { type MachineChoice, machineChoices } from './machine-choice.ts';
import type { Notices } from './use-notice.ts';

/** The ids of the sessions whose moves this client has cancelled. Such a move fails, which is then no news. */
const cancelled = new Set<string>();

export const MOVE_EFFECTS =
  'The agent goes on there with its branch, files, conversation and history. If the move fails, it stays where it is.';

/** The machines that an agent could move to. Those that cannot take it now come last, and are disabled. */
export function moveChoices(machines: Machine[], session: Session): MachineChoice[] {
  const others = machines.filter(({ name }) => name !== session.machine);
  return machineChoices(others)
    .map((choice, index) => ({ ...choice, isDisabled: choice.isDisabled || others[index]?.draining }))
    .sort((a, b) => Number(a.isDisabled) - Number(b.isDisabled));
}

/** A move may wait for a long turn. Its row shows how far it has come, and a notice says how it ended. */
export async function moveSession(api: Api, { show }: Notices, session: Session, to: string, now: boolean) {
  const { id } = session;
  cancelled.delete(id);
  try {
    const { name, machine, notes } = await api('POST /sessions/:id/move', {
      params: { id },
      body: { to, now },
      mayTakeLong: true,
    });
    show({ text: `“${name}” has moved to ${machine}.`, lines: notes.length > 0 ? notes : undefined });
  } catch (error) {
    if (!cancelled.delete(id)) show({ error });
  }
}

export async function cancelMove(api: Api, { show }: Notices, session: Session): Promise<void> {
  const { id, machine } = session;
  cancelled.add(id);
  try {
    await api('DELETE /sessions/:id/move', { params: { id }, query: {} });
    show({ text: `“${session.name}” stays on ${machine}.` });
  } catch (error) {
    cancelled.delete(id);
    show({ error });
  }
}
