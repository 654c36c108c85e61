import { ADAPTERS } from './adapters/find-adapter.ts';
import { createDefinitionSchema, type Definition, type Profile } from './profile/schema.ts';

export const definitionSchema = createDefinitionSchema([...ADAPTERS.keys()]);

export const BUILT_IN = new Map<string, Definition>([...ADAPTERS].map(([name, { profile }]) => [name, profile]));

/** The defaults of every profile. Alone, they say how to read and type to a program that roam knows nothing about. */
export const GENERIC: Profile = {
  name: '',
  command: [],
  state: {
    usage_limit: String.raw`(?<!not your )[Uu]sage limit|hit your [\w -]*limit|[Qq]uota (exceeded|exhausted)|out of (extra usage|credits)`,
  },
  input: { enter_delay_ms: 200, submit: ['Enter'], interrupt: ['Escape'] },
  dialog: { choose: 'digit' },
};

/** Merges a user's definition over the defaults, and over the built-in profile that it extends or is named after. */
export function resolveProfile(name: string, { extends: parent, ...own }: Definition = {}): Profile {
  const base = BUILT_IN.get(parent ?? name) ?? {};
  return {
    ...GENERIC,
    ...base,
    ...own,
    name,
    env: { ...base.env, ...own.env },
    state: { ...GENERIC.state, ...base.state, ...own.state },
    input: { ...GENERIC.input, ...base.input, ...own.input },
    dialog: { ...GENERIC.dialog, ...base.dialog, ...own.dialog },
  };
}

/** Returns the built-in profiles and then the user's. `definitions` is the `agents` table of config.toml. */
export function allProfiles(definitions: Record<string, Definition>): Profile[] {
  const defined = new Map(Object.entries(definitions));
  const names = new Set([...BUILT_IN.keys(), ...defined.keys()]);
  return [...names].map((name) => resolveProfile(name, defined.get(name)));
}
