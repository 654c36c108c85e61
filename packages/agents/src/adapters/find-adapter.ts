import type { Adapter } from '../adapter-api/adapter.ts';
import type { Profile } from '../profile/schema.ts';
import * as registry from './registry.ts';

export const ADAPTERS = new Map<string, Adapter>(Object.entries(registry).sort(([a], [b]) => a.localeCompare(b)));

export const ALL_ADAPTERS = [...ADAPTERS.values()];

/** A profile with `hooks = "own"` runs a program that roam does not know, which imitates this CLI's formats. */
export const OWN_HOOKS_FORMAT = registry.claude;

/** Returns the adapter of the CLI that a profile runs, if that is a built-in CLI. The `hooks` key names it. */
export function findAdapter({ hooks = '' }: Pick<Profile, 'hooks'>): Adapter | undefined {
  return ADAPTERS.get(hooks);
}
