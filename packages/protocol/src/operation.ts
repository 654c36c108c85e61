import * as z from 'zod';
import type { Role } from './roles.ts';

/**
 * Which machine answers an operation that the owner sends to a hub.
 *
 * - `here`: the hub itself.
 * - `session`: the machine of the session in the path.
 * - `item`: the machine that has the message, process, ticket or other item in the path.
 * - `machine`: the machine that the request names with `on`, or through a session. By default that is the hub itself.
 * - `all`: every machine, and the hub merges the results. A request that names a session goes only to its machine.
 */
type RoutingScope = 'here' | 'session' | 'item' | 'machine' | 'all';

/** The definition of one HTTP operation: who may call it, its input, and its response. */
export interface Operation {
  summary: string;
  scope: RoutingScope;
  /** The operation needs no credential. */
  isPublic?: true;
  /**
   * Which agents may call the operation. `any`: every agent. `read` or `control`: an agent that has that right over the
   * session in the path. `self`: only the agent in that session. If this is absent, no agent may call it.
   * An agent that may read a session may also send it a message.
   */
  agents?: 'any' | 'read' | 'control' | 'self';
  /**
   * The lowest role that lets a guest call the operation. If the path names a session, that must be the shared session.
   * If this is absent, no guest may call it.
   */
  guests?: Role;
  /** Only a hub may call the operation, on one of its machines. */
  isForHub?: true;
  /** The operation works on an archived session. Without this, only a GET does. */
  allowsArchived?: true;
  params?: z.ZodType;
  query?: z.ZodType;
  body?: z.ZodType;
  /** The request body is the raw bytes of a file, not JSON. */
  takesBytes?: true;
  /** One JSON value, a stream of bytes, or a stream of JSON lines. */
  response: z.ZodType | { stream: 'text/plain' | 'application/x-asciicast' } | { lines: z.ZodType };
}

/** The path parameters of an operation on one session or device. */
export const idParams = z.object({
  id: z
    .string()
    .describe(
      "An id, a unique prefix of an id, or a name. A unique prefix of a session's name also works, except to delete it. On a hub, `MACHINE:` may come first",
    ),
});

export const emptyResponse = z.object({});
