// Tolerant parsing for the JSON that agent CLIs write. Those formats can change with any version.

import * as z from 'zod';

/** Reads a field of an unexpected type as missing, so that a change of format costs that field and not the record. */
export const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const optionalText = lenient(z.string());

/** Returns undefined if the text is not JSON. */
export function tryParseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The input fields that can say what a tool call acts on, the most informative first. */
const toolInputSchema = z.object({
  command: optionalText,
  cmd: optionalText,
  shellLine: optionalText,
  file_path: optionalText,
  pattern: optionalText,
  url: optionalText,
  query: optionalText,
  path: optionalText,
  description: optionalText,
  prompt: optionalText,
});

/** Returns what a tool call acts on, such as its command or its file. */
export function findToolTarget(input: unknown): string | undefined {
  return Object.values(toolInputSchema.safeParse(input).data ?? {}).find(Boolean);
}
