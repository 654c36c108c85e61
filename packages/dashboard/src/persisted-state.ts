// Schemas for the JSON that a dashboard stores on the device.

import { GROUPINGS, type View } from './layout.ts';
import * as is from './schema.ts';

export const viewSchema = is.object<View>({ grouping: is.oneOf(GROUPINGS), collapsed: is.array(is.string) });

export const draftsSchema = is.record(is.string);

/** Returns undefined if the text is missing, is not JSON, or does not match the schema. */
export function parseStored<Value>(schema: is.Schema<Value>, text: string | null | undefined): Value | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return schema(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
