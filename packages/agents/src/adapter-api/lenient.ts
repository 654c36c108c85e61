import * as z from 'zod';

/** A field of another type than expected is passed over, so that a new version breaks no more than that field. */
export const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const text = lenient(z.string());

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const toolInputSchema = z.object({
  command: text,
  cmd: text,
  shellLine: text,
  file_path: text,
  pattern: text,
  url: text,
  query: text,
  path: text,
  description: text,
  prompt: text,
});

/** What a tool call is about: the first of those fields that it has. */
export function targetOf(input: unknown): string | undefined {
  return Object.values(toolInputSchema.safeParse(input).data ?? {}).find(Boolean);
}
