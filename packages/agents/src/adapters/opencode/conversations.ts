// OpenCode keeps its conversations in the same SQLite database as its credentials. roam's plugin moves a resumed
// conversation to the session's folder.

import type { DatabaseStore } from '../../adapter-api/conversation-store.ts';
import { dataFolder } from './folders.ts';

/** A profile's command may end in flags for the terminal interface, which OpenCode's other commands refuse. */
function withSubcommand(command: string[], ...args: string[]): string[] {
  const program = command.findIndex((word) => /(^|\/)opencode[^/]*$/.test(word));
  // Without --standalone, the command would start a shared service and leave it running.
  return [...(program < 0 ? command : command.slice(0, program + 1)), ...args, '--standalone'];
}

export const conversations: DatabaseStore = {
  type: 'database',
  folder: dataFolder,
  file: (env) => env.OPENCODE_DB || 'opencode.db',
  // A conversation with a parent is a subagent's.
  listQuery: `
    SELECT id, directory AS cwd, time_updated AS updatedAt,
      (SELECT data ->> 'text' FROM session_message
        WHERE session_id = latest.id AND type = 'user' ORDER BY seq LIMIT 1) AS prompt
    FROM (SELECT id, directory, time_updated FROM session_v2
      WHERE parent_id IS NULL AND (:id IS NULL OR id = :id) ORDER BY time_updated DESC LIMIT :limit) AS latest`,
  recordsQuery: `
    SELECT id AS position, json_set(data, '$.type', type) AS json FROM session_message
    WHERE session_id = :id ORDER BY seq DESC LIMIT :limit`,
  exportCommand: (command, id) => withSubcommand(command, 'session', 'export', id),
  importCommand: (command, file, cwd) => withSubcommand(command, 'session', 'import', '--directory', cwd, file),
};
