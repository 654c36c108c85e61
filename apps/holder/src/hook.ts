// The program that an agent's hooks run. It sends the payload to the session's holder, so it works without a server.

import { json } from 'node:stream/consumers';
import { findHome, SESSION_VARIABLE } from '@roam/home/home';
import { createPrefixedReader, encodePrefixed } from '@roam/home/length-prefix';
import { connectInFolder } from '@roam/home/unix-socket';
import { toBytes } from '@roam/protocol/frames';
import { HOLDER_SOCKET, type HolderNotice } from '@roam/protocol/holder';
import { MIB } from '@roam/protocol/limits';
import { shortenPayload } from './hook-payload.ts';

/** The agent waits for its hook to exit, so the hook gives up on a holder that does not answer. */
const TIMEOUT_MS = 2000;

setTimeout(() => process.exit(), TIMEOUT_MS);
json(process.stdin).then((payload) => {
  const shortened = shortenPayload({ ...(payload as object), roam_source: process.argv[2] });
  const socket = connectInFolder(findHome().session(process.env[SESSION_VARIABLE] ?? ''), HOLDER_SOCKET);
  // Waiting for the reply ensures that the hook is in the event log before whatever the agent does next.
  const exitOnReply = createPrefixedReader<HolderNotice>(2 * MIB, ({ header }) => {
    if (header.type === 'reply') process.exit();
  });
  socket.on('data', exitOnReply);
  socket.write(encodePrefixed({ type: 'hook', id: 1 }, toBytes(shortened)));
});
