import * as z from 'zod';
import type { Role } from './roles.ts';

export interface Operation {
  summary: string;
  /** Needs no credential. */
  open?: true;
  /**
   * What an agent's credential needs: nothing, or the right to `read` or `control` the session in the path, or to
   * be that session. Without this, no agent may.
   */
  agents?: 'any' | 'read' | 'control' | 'self';
  /** The least role that a guest needs. A session in the path must be the link's. Without this, no guest may. */
  guests?: Role;
  params?: z.ZodType;
  query?: z.ZodType;
  body?: z.ZodType;
  /** The body is a file, and no JSON. */
  takesBytes?: true;
  /** JSON of one shape; or a stream, of bytes or of lines of JSON. */
  response: z.ZodType | { stream: 'text/plain' | 'application/x-asciicast' } | { lines: z.ZodType };
}

/** The path of an operation on one session or device. */
export const named = z.object({ id: z.string().describe('An id, a unique prefix of one, or a name') });

export const done = z.object({});
