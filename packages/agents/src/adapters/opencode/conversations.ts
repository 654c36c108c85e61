// OpenCode keeps its conversations in the same SQLite database as its credentials. roam's plugin moves a resumed
// conversation to the session's folder.

import * as z from 'zod';
import type { DatabaseStore } from '../../adapter-api/conversation-store.ts';
import { tryParseJson } from '../../adapter-api/lenient.ts';
import type { OpenSigns } from '../../adapter-api/open-signs.ts';
import { dataFolder } from './folders.ts';

/** A profile's command may end in flags for the terminal interface, which OpenCode's other commands refuse. */
function withSubcommand(command: string[], ...args: string[]): string[] {
  const program = command.findIndex((word) => /(^|\/)opencode[^/]*$/.test(word));
  // Without --standalone, the command would start a shared service and leave it running.
  return [...(program < 0 ? command : command.slice(0, program + 1)), ...args, '--standalone'];
}

const forkSchema = z.object({ data: z.object({ id: z.string() }) });

export const conversations: DatabaseStore = {
  type: 'database',
  folder: dataFolder,
  file: (env) => env.OPENCODE_DB || 'opencode.db',
  // A conversation with a parent is a subagent's. `time_suspended` is set for as long as a turn runs.
  listQuery: `
    SELECT id, directory AS cwd, time_updated AS updatedAt, time_suspended IS NOT NULL AS isInTurn,
      (SELECT data ->> 'text' FROM session_message
        WHERE session_id = latest.id AND type = 'user' ORDER BY seq LIMIT 1) AS prompt
    FROM (SELECT id, directory, time_updated, time_suspended FROM session_v2
      WHERE parent_id IS NULL AND (:id IS NULL OR id = :id) ORDER BY time_updated DESC LIMIT :limit) AS latest`,
  recordsFromQuery: `
    SELECT seq AS number, id AS position, json_set(data, '$.type', type) AS json FROM session_message
    WHERE session_id = :id AND seq >= :from ORDER BY seq LIMIT :limit`,
  familyQuery: `
    WITH RECURSIVE family(id) AS (
      SELECT id FROM session_v2 WHERE id = :id
      UNION SELECT child.id FROM session_v2 AS child JOIN family ON child.parent_id = family.id)
    SELECT id FROM family`,
  exportCommand: (command, id) => withSubcommand(command, 'session', 'export', id),
  importCommand: (command, file, cwd) => withSubcommand(command, 'session', 'import', '--directory', cwd, file),
  cutting: {
    // An `idle` record ends a turn, and a reply is dated when it begins. Any other record follows the user's next step.
    query: `
      WITH cut AS (SELECT id, seq FROM session_message
        WHERE session_id = :id AND type NOT IN ('assistant', 'idle') AND data ->> '$.time.created' > :until
        ORDER BY seq LIMIT 1)
      SELECT (SELECT id FROM cut) AS firstLeftOut, EXISTS (SELECT 1 FROM session_message
        WHERE session_id = :id AND type = 'user' AND seq < coalesce((SELECT seq FROM cut), seq + 1)) AS hasPrompt`,
    command(command, id, before) {
      const body = JSON.stringify({ before: before ?? undefined });
      return withSubcommand(command, 'api', 'POST', `/api/session/${id}/fork`, '--data', body);
    },
    readId: (output) => forkSchema.safeParse(tryParseJson(output)).data?.data.id,
    deleteCommand: (command, id) => withSubcommand(command, 'api', 'DELETE', `/api/session/${id}`),
  },
};

export const openSigns: OpenSigns = {
  service: {
    argument: /^--service$/,
    remedy: 'A turn goes on there even after you quit OpenCode. Let the turn end or interrupt it, and try again.',
  },
};
