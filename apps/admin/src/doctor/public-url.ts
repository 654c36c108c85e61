import { once } from 'node:events';
import { errorMessage } from '@roam/protocol/errors';
import { API_PREFIX } from '@roam/protocol/sockets';
import { isReachable } from '@roam/server/platform/loopback';
import { WebSocket } from 'ws';
import { type CheckResult, failure, ok, TIMEOUT_MS, warning } from './finding.ts';

/** Returns the message of the error that `attempt` throws, or undefined if it succeeds. */
async function captureError(attempt: () => Promise<unknown>): Promise<string | undefined> {
  try {
    await attempt();
    return undefined;
  } catch (error) {
    return errorMessage((error as Error).cause ?? error);
  }
}

/** Connects through the public URL as a browser would, by HTTP and by WebSocket, but with no credential. */
export async function checkPublicUrl(url: string | undefined): Promise<CheckResult> {
  if (!url)
    return warning(
      'It is not set, so a phone cannot use HTTPS or get push notifications.',
      'Put a proxy or Tailscale in front of roam, and set `public_url`.',
    );

  const httpError = await captureError(async () => {
    const response = await fetch(`${url}${API_PREFIX}/health`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if ((await response.text()) !== '{"ok":true}') throw new Error(`HTTP status ${response.status}`);
  });
  if (httpError)
    return failure(
      `roam does not answer at ${url} (${httpError}).`,
      'Check that the server is up, and the DNS, the proxy and its certificate.',
    );

  const socket = new WebSocket(`${url.replace(/^http/, 'ws')}${API_PREFIX}/events`, {
    origin: new URL(url).origin,
    handshakeTimeout: TIMEOUT_MS,
  });
  const socketError = await captureError(() => once(socket, 'open'));
  socket.on('error', () => {}).terminate();
  if (socketError)
    return failure(
      `WebSocket connections to ${url} fail (${socketError}).`,
      "Have the proxy pass the Upgrade and Connection headers, as the examples in roam's deploy folder do.",
    );
  return url.startsWith('https:') || !isReachable(url)
    ? ok(`${url} reaches roam, with WebSockets.`)
    : warning(`${url} is plain HTTP, so tokens travel in the clear, and push is off.`, 'Use HTTPS.');
}
