// The options that the user has chosen for dispatching agents. They are persisted on this device.

import type { ChosenOptions } from '@roam/dashboard/dispatch-options';
import * as is from '@roam/dashboard/schema';
import type { Dispatch } from '@roam/protocol/agents';
import { persistedJson } from '../ui/persisted-state.ts';
import { storageKey } from './client.ts';

interface SavedOptions {
  /** The repository that was last chosen in the picker. */
  repo?: string;
  /** The options that apply to every dispatch, by the repository's name. */
  byRepo: Record<string, ChosenOptions>;
  /**
   * Options for the next dispatch only, in whichever repository that is. Using a name or a branch a second time would
   * fail, or surprise the user.
   */
  next?: Dispatch;
}

// The server validates the options themselves when they are dispatched.
const optionsSchema = is.object<Dispatch>({});

const savedOptionsSchema = is.object<SavedOptions>({
  repo: is.optional(is.string),
  byRepo: is.record(optionsSchema),
  next: is.optional(optionsSchema),
});

export const savedOptions = persistedJson(storageKey('dispatch'), savedOptionsSchema, { byRepo: {} });

export const setNextOptions = (next?: Dispatch) => savedOptions.set({ ...savedOptions.get(), next });
