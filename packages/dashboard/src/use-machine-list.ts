// The contents and the actions of a dashboard's list of machines.

import type { Api } from '@roam/client/api';
import { lastSeenText, loadText } from '@roam/protocol/machine-text';
import type { JoinedHub, Machine } from '@roam/protocol/machines';
import { pluralize } from '@roam/protocol/work-text';
import { useQuery } from '@tanstack/react-query';
import { useBackend } from './backend.ts';
import { useMachines, useReachableKey } from './use-machines.ts';
import type { Notice } from './use-notice.ts';

/** The events socket carries neither a machine's load nor the state of the connection to a hub. */
const POLL_MS = 3000;

export const JOIN_EFFECTS =
  'Run this on the other machine. It then dials this server, which can do everything there that you can. The link works once, within an hour.';
export const DRAIN_EFFECTS = 'Its agents move to other machines as their turns end, and it gets no new ones.';
export const REMOVAL_EFFECTS = 'It is cut off at once, and its sessions leave this list. They keep running there.';
export const LEAVING_EFFECTS =
  "The hub is cut off at once, and no longer lists this server's sessions. They keep running.";

export function useMachineList() {
  const { api } = useBackend();
  const live = useMachines();
  const polling = { refetchInterval: POLL_MS, gcTime: 0 };
  const list = useQuery({
    queryKey: ['machines', useReachableKey()],
    queryFn: () => api('GET /machines'),
    placeholderData: (previous) => previous,
    ...polling,
  });
  const joined = useQuery({ queryKey: ['hub'], queryFn: () => api('GET /hub'), ...polling });
  const loadOf = ({ name, reachable }: Machine) =>
    (reachable && list.data?.find((other) => other.name === name)?.load) || null;
  return {
    // The answer waits for the slowest machine, so everything but the load comes from the events.
    machines: live.length > 0 ? live.map((machine) => ({ ...machine, load: loadOf(machine) })) : list.data,
    hub: joined.data?.hub,
    error: list.error ?? joined.error,
    refetch: () => Promise.all([list.refetch(), joined.refetch()]),
  };
}

/** How a machine is reached, and what it runs. */
export function machineFacts({ kind, address, version, sessions }: Machine): string {
  const route = { local: 'this server', joined: 'dials in', ssh: address, url: address }[kind];
  return [route, version && `roam ${version}`, pluralize(sessions, 'session')].filter(Boolean).join(' · ');
}

/** How a machine is doing now. */
export function machineStatus(machine: Machine, now: number): string {
  const { reachable, draining, load } = machine;
  const status = reachable ? load && loadText(load) : `unreachable, ${lastSeenText(machine, now)}`;
  return [draining && 'takes no new agents', status].filter(Boolean).join(' · ');
}

export function machineProblems({ problem, lacks }: Machine): string[] {
  return [problem, lacks.length > 0 && `Its version of roam lacks: ${lacks.join('; ')}.`].filter(
    (line) => typeof line === 'string',
  );
}

export const hubText = ({ url, name, connected }: JoinedHub) =>
  `This server has joined the hub at ${url} as “${name}”${connected ? '' : ', and is not connected to it now'}.`;

const withLines = (text: string, lines: string[]): Notice => ({ text, lines: lines.length > 0 ? lines : undefined });

export async function drainMachine(api: Api, name: string, now: boolean): Promise<Notice> {
  const { moved, kept } = await api('POST /machines/:name/drain', {
    params: { name },
    body: { now },
    mayTakeLong: true,
  });
  return withLines(`Moved ${pluralize(moved.length, 'agent')} off “${name}”.`, [
    ...moved.map((session) => `“${session.name}” is on ${session.to}.`),
    ...kept.map((session) => `Kept “${session.name}”: ${session.reason}`),
  ]);
}

export async function undoDrain(api: Api, name: string): Promise<Notice> {
  await api('DELETE /machines/:name/drain', { params: { name } });
  return { text: `“${name}” takes agents again.` };
}

export async function removeMachine(api: Api, name: string): Promise<Notice> {
  const { notes } = await api('DELETE /machines/:name', { params: { name }, mayTakeLong: true });
  return withLines(`Removed “${name}”.`, notes);
}
