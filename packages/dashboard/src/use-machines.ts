// What every part of a dashboard needs to know about the machines.

import { useStore } from '@nanostores/react';
import { type Api, createApi } from '@roam/client/api';
import { lastSeenText } from '@roam/protocol/machine-text';
import type { Machine, MissingMachine } from '@roam/protocol/machines';
import { type Backend, useBackend } from './backend.ts';

export const NONE_MISSING: MissingMachine[] = [];

/** More unreachable machines than this are only counted. */
const MAX_NAMED = 3;

/** This server and its machines. The list is empty if there are no others, and for a guest. */
export const useMachines = () => useStore(useBackend().live.machines);

/** Whether lists should name each item's machine. */
export const useHasMachines = () => useStore(useBackend().live.hasMachines);

/** Changes when a machine comes or goes. A list that a hub merges has it in its query key, and so is loaded again. */
export const useReachableKey = () => useStore(useBackend().live.reachableKey);

/** Loads a list that a hub merges, and also returns the machines whose parts it lacks. */
export async function loadMerged<Value>({ transport }: Pick<Backend, 'transport'>, load: (api: Api) => Promise<Value>) {
  let missing = NONE_MISSING;
  const onMissing = (machines: MissingMachine[]) => {
    missing = machines;
  };
  const value = await load(createApi({ ...transport, onMissing }));
  return { value, missing };
}

/** The line in a dashboard's header that says which machines are unreachable, if any are. */
export function unreachableText(machines: Machine[], now: number): string | undefined {
  const away = machines.filter(({ reachable }) => !reachable);
  const [first] = away;
  if (!first) return undefined;
  if (away.length === 1) return `${first.name} is unreachable, ${lastSeenText(first, now)}`;
  const names = away.slice(0, MAX_NAMED).map(({ name }) => name);
  const last = away.length > MAX_NAMED ? `${away.length - MAX_NAMED} more` : names.pop();
  return `${names.join(', ')} and ${last} are unreachable`;
}
