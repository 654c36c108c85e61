// The program that an agent's hooks run. It sends the payload to the session's holder, so it works without a server.

import { json } from 'node:stream/consumers';
import { findHome, SESSION_VARIABLE } from '@roam/home/home';
import { createPrefixedReader, encodePrefixed } from '@roam/home/length-prefix';
import { connectInFolder } from '@roam/home/unix-socket';
import { toBytes } from '@roam/protocol/frames';
import { HOLDER_SOCKET, type HolderNotice } from '@roam/protocol/holder';
import { MIB } from '@roam/protocol/limits';

/** The agent waits for its hook to exit, so the hook gives up on a holder that does not answer. */
const TIMEOUT_MS = 2000;

/** The event log has no size cap, so the output of tools and the content of the files that they write are left out. */
const DROPPED_FIELDS = new Set([
  'tool_response',
  'content',
  'old_string',
  'new_string',
  'edits',
  'permission_suggestions',
]);
const MAX_TEXT_LENGTH = 2000;

/** These fields get a higher limit, because a person reads the reply, and has to see a command to approve it. */
const LONG_FIELDS = new Set(['last_assistant_message', 'prompt_response', 'command']);
const MAX_LONG_TEXT_LENGTH = 20_000;

function shortenField(key: string, value: unknown): unknown {
  if (DROPPED_FIELDS.has(key)) return undefined;
  if (typeof value !== 'string') return value;
  const limit = LONG_FIELDS.has(key) ? MAX_LONG_TEXT_LENGTH : MAX_TEXT_LENGTH;
  return value.length > limit ? `${value.slice(0, limit)}… [${value.length - limit} more characters]` : value;
}

setTimeout(() => process.exit(), TIMEOUT_MS);
json(process.stdin).then((payload) => {
  const shortened = JSON.stringify({ ...(payload as object), roam_source: process.argv[2] }, shortenField);
  const socket = connectInFolder(findHome().session(process.env[SESSION_VARIABLE] ?? ''), HOLDER_SOCKET);
  // Waiting for the reply ensures that the hook is in the event log before whatever the agent does next.
  const exitOnReply = createPrefixedReader<HolderNotice>(2 * MIB, ({ header }) => {
    if (header.type === 'reply') process.exit();
  });
  socket.on('data', exitOnReply);
  socket.write(encodePrefixed({ type: 'hook', id: 1 }, toBytes(shortened)));
});
