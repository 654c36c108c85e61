import { once } from 'node:events';
import { messageOf } from '@roam/protocol/errors';
import { API_PREFIX } from '@roam/protocol/sockets';
import { isReachable } from '@roam/server/ops/address/choose';
import { WebSocket } from 'ws';
import { ANSWER_MS, failure, type Outcome, ok, warning } from './finding.ts';

async function faultOf(asking: () => Promise<unknown>): Promise<string | undefined> {
  try {
    await asking();
    return undefined;
  } catch (error) {
    return messageOf((error as Error).cause ?? error);
  }
}

/** Goes the way that a browser would, with no credential. */
export async function checkPublicUrl(url: string | undefined): Promise<Outcome> {
  if (!url)
    return warning(
      'There is none, so a phone gets no HTTPS and no push.',
      'Put a proxy or Tailscale in front, and set `public_url`.',
    );

  const unanswered = await faultOf(async () => {
    const response = await fetch(`${url}${API_PREFIX}/health`, { signal: AbortSignal.timeout(ANSWER_MS) });
    if ((await response.text()) !== '{"ok":true}') throw new Error(`HTTP status ${response.status}`);
  });
  if (unanswered)
    return failure(
      `roam does not answer at ${url} (${unanswered}).`,
      'Check that the server is up, and the DNS, the proxy and its certificate.',
    );

  const socket = new WebSocket(`${url.replace(/^http/, 'ws')}${API_PREFIX}/events`, {
    origin: new URL(url).origin,
    handshakeTimeout: ANSWER_MS,
  });
  const refused = await faultOf(() => once(socket, 'open'));
  socket.on('error', () => {}).terminate();
  if (refused)
    return failure(
      `${url} passes no WebSocket (${refused}).`,
      "Have the proxy pass the Upgrade and Connection headers, as those in roam's deploy folder do.",
    );
  return url.startsWith('https:') || !isReachable(url)
    ? ok(`${url} reaches roam, with WebSockets.`)
    : warning(`${url} is plain HTTP, so tokens travel in the clear, and push is off.`, 'Use HTTPS.');
}
