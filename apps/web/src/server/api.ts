import { createApi } from '@roam/client/api';
import type { Transport } from '@roam/client/transport';
import { RoamError } from '@roam/protocol/errors';
import { toBytes } from '@roam/protocol/frames';
import { storedString } from '../stored.ts';

/** Where the app is served, which may be a sub-path. */
export const appUrl = new URL('.', document.baseURI);

export const token = storedString(`roam.token:${appUrl.pathname}`);

const urlOf = (path: string) => new URL(`.${path}`, appUrl).href;

/** Safari cannot iterate over a stream. */
async function* chunksOf({ body }: Response): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) yield read.value;
}

export const transport: Transport = {
  token: () => token.value ?? undefined,

  async request({ path, ...request }) {
    // Under the page's own policy, some browsers would send "null" as the Origin.
    const response = await fetch(urlOf(path), { ...request, referrerPolicy: 'same-origin' }).catch(() => {
      throw new RoamError(
        'unreachable',
        'The server could not be reached.',
        'Check your connection, and that `roam up` has been run.',
      );
    });
    const contentType = response.headers.get('content-type') ?? '';
    return { status: response.status, contentType, text: () => response.text(), stream: chunksOf(response) };
  },

  openSocket(path, { onOpen, onMessage, onClose }) {
    const socket = new WebSocket(urlOf(path).replace(/^http/, 'ws'));
    socket.binaryType = 'arraybuffer';
    socket.onopen = onOpen;
    socket.onmessage = ({ data }) => onMessage(typeof data === 'string' ? toBytes(data) : new Uint8Array(data));
    socket.onclose = () => onClose();
    return { send: (frame) => socket.send(frame), drop: () => socket.close() };
  },
};

export const api = createApi(transport);

/** Calls back whenever a connection may have died unnoticed, or become possible again. */
export function onWake(callback: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener('online', callback, { signal });
  document.addEventListener('visibilitychange', () => document.hidden || callback(), { signal });
  return () => listening.abort();
}
