import type { Keys } from './adapter-api/keys.ts';
import type { UserSetup } from './adapter-api/user-setup.ts';
import { findAdapter } from './adapters/find-adapter.ts';
import type { Profile } from './profile/schema.ts';
import { resolveProfile } from './profiles.ts';

function keysInProfile({ input, dialog }: Profile): Keys {
  const { submit, interrupt, clear } = input;
  const choose = ['Enter'];
  return {
    submit,
    interrupt,
    clear,
    next: ['Down'],
    previous: ['Up'],
    choose,
    cancel: dialog.deny,
    submitText: choose,
  };
}

/**
 * Returns the keys to press in an agent. A key that the user's profile sets comes first, then the user's key bindings in
 * the CLI's own settings, and then the CLI's usual key.
 */
export function keysOf(profile: Profile, setup: UserSetup): Keys {
  const own = keysInProfile(profile);
  const rebound = findAdapter(profile)?.readKeys?.(setup) ?? {};
  const usual = keysInProfile(resolveProfile(profile.hooks ?? ''));
  const isUsual = (action: keyof Keys) => own[action]?.join() === usual[action]?.join();
  return { ...own, ...Object.fromEntries(Object.entries(rebound).filter(([action]) => isUsual(action as keyof Keys))) };
}
