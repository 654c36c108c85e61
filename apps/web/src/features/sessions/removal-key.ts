import type { Removal } from '@roam/dashboard/use-removal';
import { atom } from 'nanostores';

export const REMOVAL_KEYS = 'Act+X';

type Target = Parameters<Removal['press']>[0];

/** The latest press of the removal key. `RemovalHost` acts on it, and is not loaded with the first screen. */
export const removalPress = atom<{ target: Target; time: number } | undefined>(undefined);

/**
 * On a row, this stops the session, and deletes it on a second press. On a header, it asks whether to end all the
 * sessions under that header.
 */
export const pressRemoval = (target: Target) => removalPress.set({ target, time: Date.now() });
