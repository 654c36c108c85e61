import { expect } from '@playwright/test';
import { RawClient } from './socket.ts';

/** The API, as whoever has this token reaches it. */
export function bearer(roam, url: string, token?: string) {
  function request(method, path, body?) {
    const isFile = body instanceof Uint8Array;
    const type = isFile ? 'application/octet-stream' : 'application/json';
    return fetch(`${url}/api/v1${path}`, {
      method,
      body: isFile ? body : body && JSON.stringify(body),
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...(body && { 'content-type': type }) },
    });
  }

  async function text(method, path, body?) {
    const response = await request(method, path, body);
    const answer = await response.text();
    expect(response.status, `${method} ${path}: ${answer}`).toBe(200);
    return answer;
  }

  function socket(path, hello?, options?) {
    const client = new RawClient(`${url}/api/v1${path}`, options);
    roam.cleanUps.push(() => client.close());
    return client.open(hello === null ? undefined : { token, ...hello });
  }

  return {
    ...{ url, token, request, text, socket },
    json: async (method, path, body?) => JSON.parse(await text(method, path, body)),
    attach: (id, hello?, options?) => socket(`/sessions/${id}/attach`, hello, options),
  };
}

/** Sends a request with a key, as a script that retries would. */
export async function keyed(device, path, body, firstTry?: number) {
  const response = await fetch(`${device.url}/api/v1${path}`, {
    method: 'POST',
    body: JSON.stringify(body),
    headers: {
      authorization: `Bearer ${device.token}`,
      'content-type': 'application/json',
      'idempotency-key': 'the-same-key-each-time',
      ...(firstTry && { 'roam-first-try': `${firstTry}` }),
    },
  });
  return response.json();
}
