// What a device keeps for itself, as JSON. Whatever cannot be read is begun afresh.

import { DEFAULT_VIEW, GROUPINGS, type View } from './layout.ts';

type Stored = string | null | undefined;

const isText = (value: unknown) => typeof value === 'string';

/** Makes a reader. `isSound` may throw on a value of another shape. */
export const keptAs =
  <Value>(fresh: Value, isSound: (value: Value) => boolean) =>
  (stored: Stored): Value => {
    try {
      const value: Value = JSON.parse(stored ?? '');
      return isSound(value) ? value : fresh;
    } catch {
      return fresh;
    }
  };

export const keptView = keptAs<View>(
  DEFAULT_VIEW,
  ({ grouping, collapsed }) => GROUPINGS.includes(grouping) && collapsed.every(isText),
);

export const keptDrafts = keptAs<Record<string, string>>({}, (drafts) => Object.values(drafts).every(isText));
