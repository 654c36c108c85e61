// To support another agent CLI, add a folder here, list it below, and add its name to `CLI_NAMES`.

import type { Adapter } from '../adapter-api/adapter.ts';
import type { CliName, Profile } from '../profile/schema.ts';
import { claude } from './claude/adapter.ts';
import { codex } from './codex/adapter.ts';
import { gemini } from './gemini/adapter.ts';

export const ADAPTERS: Record<CliName, Adapter> = { claude, codex, gemini };

export const ALL_ADAPTERS = Object.values(ADAPTERS);

/** A profile with `hooks = "own"` runs a program that roam does not know, which imitates this CLI's formats. */
export const OWN_HOOKS_FORMAT = claude;

/** Returns the adapter of the CLI that a profile runs, if that is a built-in CLI. The `hooks` key names it. */
export function findAdapter({ hooks }: Pick<Profile, 'hooks'>): Adapter | undefined {
  return hooks === undefined || hooks === 'own' ? undefined : ADAPTERS[hooks];
}
