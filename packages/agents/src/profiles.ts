import { claude } from './adapters/claude/profile.ts';
import { codex } from './adapters/codex/profile.ts';
import { gemini } from './adapters/gemini/profile.ts';
import type { Definition, Profile } from './profile/schema.ts';

export const BUILT_IN = new Map<string, Definition>(Object.entries({ claude, codex, gemini }));

/** How a program is read and typed to when nothing is known of it. */
export const GENERIC: Profile = {
  name: '',
  command: [],
  state: { usage_limit: String.raw`[Uu]sage limit|hit your [\w -]*limit|[Qq]uota (exceeded|exhausted)` },
  input: { enter_delay_ms: 200, interrupt: ['Escape'] },
  dialog: { choose: 'digit' },
};

/** Lays a user's definition over the built-in profile that it extends or shares a name with. */
export function resolveProfile(name: string, { extends: parent, ...own }: Definition = {}): Profile {
  const base = BUILT_IN.get(parent ?? name) ?? {};
  return {
    ...{ ...GENERIC, ...base, ...own, name },
    env: { ...base.env, ...own.env },
    state: { ...GENERIC.state, ...base.state, ...own.state },
    input: { ...GENERIC.input, ...base.input, ...own.input },
    dialog: { ...GENERIC.dialog, ...base.dialog, ...own.dialog },
  };
}

export function allProfiles(definitions: Record<string, Definition>): Profile[] {
  const defined = new Map(Object.entries(definitions));
  return [...new Set([...BUILT_IN.keys(), ...defined.keys()])].map((name) => resolveProfile(name, defined.get(name)));
}
