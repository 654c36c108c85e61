// The browser's connection to the server: its URLs, token and transport, and the API client.

import { createApi } from '@roam/client/api';
import { retryingApi } from '@roam/client/retrying-api';
import { ConnectionError, type Transport } from '@roam/client/transport';
import { toBytes } from '@roam/protocol/frames';
import { MISSING_MACHINES_HEADER } from '@roam/protocol/sockets';
import { appUrl, shareId } from '../ui/address.ts';
import { persistedString } from '../ui/persisted-state.ts';
import { isPhone } from '../ui/phone.ts';

export const pagesPath = appUrl.pathname + (shareId ? `g/${shareId}/` : '');

/**
 * Returns the storage key for a value. The key includes the base path, because two servers can share an origin under
 * different paths, and because each share link keeps its own data.
 */
export const storageKey = (name: string) => `roam.${name}:${pagesPath}`;

export const token = persistedString(storageKey('token'));

const apiUrl = (path: string) => new URL(`.${path}`, appUrl).href;

/** Reads a response's body with a reader, because Safari cannot iterate over a stream. */
async function* readChunks({ body }: Response): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) yield read.value;
}

const reconnectEvents = new EventTarget();

/** Call this when the connection to the server is back. Requests that are still unanswered are then restarted. */
export function announceReconnect(): void {
  reconnectEvents.dispatchEvent(new Event('back'));
}

export function onReconnect(callback: () => void): () => void {
  reconnectEvents.addEventListener('back', callback);
  return () => reconnectEvents.removeEventListener('back', callback);
}

/**
 * Fetches a URL, and restarts the request after a reconnect. A request that was lost on a dead connection would
 * otherwise occupy one of the browser's few connections for minutes.
 */
async function fetchAcrossReconnects(url: string, options: RequestInit): Promise<Response> {
  const lost = new AbortController();
  const stopListening = onReconnect(() => lost.abort());
  return fetch(url, { ...options, signal: lost.signal })
    .finally(stopListening)
    .catch((error) => (lost.signal.aborted ? fetchAcrossReconnects(url, options) : Promise.reject(error)));
}

export const transport: Transport = {
  token: () => token.get() ?? undefined,

  pace() {
    if (!navigator.onLine && !/^(localhost|127\.0\.0\.1)$/.test(location.hostname)) return 'offline';
    return isPhone() && !document.hidden ? 'eager' : 'calm';
  },

  async request({ path, ...request }) {
    // With the page's own referrer policy, some browsers would send "null" as the Origin header.
    const options = { ...request, referrerPolicy: 'same-origin' } as const;
    const isQuickRead = request.method === 'GET' && !request.mayTakeLong && !request.signal;
    const send = isQuickRead ? fetchAcrossReconnects : fetch;
    const response = await send(apiUrl(path), options).catch(() => {
      throw new ConnectionError(
        'The server could not be reached.',
        "Check your connection, and try again. If the server is down, run `roam up` on the server's machine.",
      );
    });
    const contentType = response.headers.get('content-type') ?? '';
    const missing = response.headers.get(MISSING_MACHINES_HEADER) ?? undefined;
    return { status: response.status, contentType, missing, text: () => response.text(), stream: readChunks(response) };
  },

  openSocket(path, { onOpen, onMessage, onClose }) {
    const socket = new WebSocket(apiUrl(path).replace(/^http/, 'ws'));
    socket.binaryType = 'arraybuffer';
    socket.onopen = onOpen;
    socket.onmessage = ({ data }) => onMessage(typeof data === 'string' ? toBytes(data) : new Uint8Array(data));
    socket.onclose = () => onClose();
    return { send: (frame) => socket.send(frame), drop: () => socket.close() };
  },
};

/** An API that sends each request once, without retrying. */
export const apiWithoutRetries = createApi(transport);
export const api = retryingApi(apiWithoutRetries, { onWake: onReconnect });

/**
 * Calls back on each event after which a connection may be dead, or possible again. Returns a function that stops this.
 */
export function onWake(callback: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const onVisibilityChange = () => {
    if (!document.hidden) callback();
  };
  for (const type of ['online', 'offline', 'pageshow']) addEventListener(type, callback, { signal });
  (navigator as { connection?: EventTarget }).connection?.addEventListener('change', callback, { signal });
  document.addEventListener('visibilitychange', onVisibilityChange, { signal });
  return () => listening.abort();
}
