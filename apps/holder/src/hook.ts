// What an agent's hooks run. It hands the payload to the session's holder, so it needs no server.

import { json } from 'node:stream/consumers';
import { findHome, SESSION_VARIABLE } from '@roam/home/home';
import { encodePrefixed, prefixedReader } from '@roam/home/length-prefix';
import { connectIn } from '@roam/home/unix-socket';
import { toBytes } from '@roam/protocol/frames';
import { HOLDER_SOCKET, type HolderNotice } from '@roam/protocol/holder';
import { MIB } from '@roam/protocol/limits';

/** The agent waits for its hook, so a holder that is frozen is given up on. */
const PATIENCE_MS = 2000;

/** The event log has no cap, so it gets neither tools' output nor the files that they write. */
const BULK = new Set(['tool_response', 'content', 'old_string', 'new_string', 'edits', 'permission_suggestions']);
const MAX_TEXT = 2000;

/** A person reads a reply, and approves a command, so these are kept longer. */
const READ_WHOLE = new Set(['last_assistant_message', 'prompt_response', 'command']);
const MAX_WHOLE = 20_000;

function abridge(key: string, value: unknown): unknown {
  if (BULK.has(key)) return undefined;
  if (typeof value !== 'string') return value;
  const most = READ_WHOLE.has(key) ? MAX_WHOLE : MAX_TEXT;
  return value.length > most ? `${value.slice(0, most)}… [${value.length - most} more characters]` : value;
}

setTimeout(() => process.exit(), PATIENCE_MS);
json(process.stdin).then((payload) => {
  const abridged = JSON.stringify({ ...(payload as object), roam_source: process.argv[2] }, abridge);
  const socket = connectIn(findHome().session(process.env[SESSION_VARIABLE] ?? ''), HOLDER_SOCKET);
  // Waiting for the reply puts the hook in the log before whatever the agent does next.
  socket.on(
    'data',
    prefixedReader<HolderNotice>(2 * MIB, ({ header }) => header.type === 'reply' && process.exit()),
  );
  socket.write(encodePrefixed({ type: 'hook', id: 1 }, toBytes(abridged)));
});
