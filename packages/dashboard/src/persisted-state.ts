// Schemas for the JSON that a dashboard stores on the device.

import { GROUPINGS, type View } from './layout.ts';
import type { LineComment } from './review-comments.ts';
import * as is from './schema.ts';

export const viewSchema = is.object<View>({ grouping: is.oneOf(GROUPINGS), collapsed: is.array(is.string) });

export const draftsSchema = is.record(is.string);

/** The fields of a stored review comment. A dashboard adds its own, such as the session's id. */
export const commentFields = {
  path: is.string,
  line: is.number,
  isOld: is.boolean,
  quote: is.string,
  text: is.string,
  seen: is.optional(
    is.object<NonNullable<LineComment['seen']>>({
      lines: is.array(is.string),
      index: is.number,
      oldRange: is.array(is.number) as is.Schema<[number, number]>,
    }),
  ),
};

/** Returns undefined if the text is missing, is not JSON, or does not match the schema. */
export function parseStored<Value>(schema: is.Schema<Value>, text: string | null | undefined): Value | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return schema(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
