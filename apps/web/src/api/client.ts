import { createApi } from '@roam/client/api';
import { retryingApi } from '@roam/client/retrying-api';
import { LinkError, type Transport } from '@roam/client/transport';
import { toBytes } from '@roam/protocol/frames';
import { persistedString } from '../ui/persisted-state.ts';
import { isPhone } from '../ui/phone.ts';

/** Where the app is served, which may be a sub-path. */
export const appUrl = new URL('.', document.baseURI);

/** A page under `g/ID` is a guest's, whatever else this browser may be. */
export const shareId = /^g\/(\w+)/.exec(location.pathname.slice(appUrl.pathname.length))?.[1];
export const pagesPath = appUrl.pathname + (shareId ? `g/${shareId}/` : '');

/** Two servers may share an origin, under paths of their own, and each link keeps its things apart too. */
export const keyFor = (name: string) => `roam.${name}:${pagesPath}`;

export const token = persistedString(keyFor('token'));

const urlOf = (path: string) => new URL(`.${path}`, appUrl).href;

/** Safari cannot iterate over a stream. */
async function* chunksOf({ body }: Response): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) yield read.value;
}

const linkEvents = new EventTarget();

/** Call when the link to the server has come back. Requests that are still unanswered then begin again. */
export const noteLinkBack = () => void linkEvents.dispatchEvent(new Event('back'));

export function onLinkBack(callback: () => void): () => void {
  linkEvents.addEventListener('back', callback);
  return () => linkEvents.removeEventListener('back', callback);
}

/** A read that was lost on a dead link would otherwise keep one of the browser's few connections for minutes. */
async function readAcrossLinks(url: string, options: RequestInit): Promise<Response> {
  const lost = new AbortController();
  const stopListening = onLinkBack(() => lost.abort());
  return fetch(url, { ...options, signal: lost.signal })
    .finally(stopListening)
    .catch((error) => (lost.signal.aborted ? readAcrossLinks(url, options) : Promise.reject(error)));
}

export const transport: Transport = {
  token: () => token.get() ?? undefined,

  pace() {
    if (!navigator.onLine && !/^(localhost|127\.0\.0\.1)$/.test(location.hostname)) return 'offline';
    return isPhone() && !document.hidden ? 'eager' : 'calm';
  },

  async request({ path, ...request }) {
    // Under the page's own policy, some browsers would send "null" as the Origin.
    const options = { ...request, referrerPolicy: 'same-origin' } as const;
    const isQuickRead = request.method === 'GET' && !request.isPatient && !request.signal;
    const response = await (isQuickRead ? readAcrossLinks : fetch)(urlOf(path), options).catch(() => {
      throw new LinkError(
        'The server could not be reached.',
        shareId
          ? 'Check your connection, and try again.'
          : 'Check your connection. If it is down, `roam up` starts it.',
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

/** Makes each request one time, with no retry. */
export const plainApi = createApi(transport);
export const api = retryingApi(plainApi, { onWake: onLinkBack });

/** Calls back whenever a connection may have died unnoticed, or become possible again. */
export function onWake(callback: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  for (const type of ['online', 'offline', 'pageshow']) addEventListener(type, callback, { signal });
  (navigator as { connection?: EventTarget }).connection?.addEventListener('change', callback, { signal });
  document.addEventListener('visibilitychange', () => document.hidden || callback(), { signal });
  return () => listening.abort();
}
