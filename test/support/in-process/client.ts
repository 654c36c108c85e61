import { RoamError } from '../../../packages/protocol/src/errors.ts';
import { API_PREFIX } from '../../../packages/protocol/src/sockets.ts';
import type { TestServer } from './server.ts';

/** Calls the real routes with one credential. A refusal is thrown as a `RoamError`. */
export class Client {
  server: TestServer;
  private readonly readToken: () => string | undefined;

  constructor(readToken: () => string | undefined) {
    this.readToken = readToken;
  }

  get = (path: string) => this.call('GET', path);
  post = (path: string, body = {}) => this.call('POST', path, body);
  put = (path: string, body: object) => this.call('PUT', path, body);
  patch = (path: string, body: object) => this.call('PATCH', path, body);
  delete = (path: string) => this.call('DELETE', path);

  /** Sends a request and returns the raw response. It runs no timer, so the caller decides what happens meanwhile. */
  async inject(method: string, path: string, body?: object) {
    const app = await this.server.app();
    const token = this.readToken();
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body instanceof Buffer && { 'content-type': 'application/octet-stream' }),
    };
    return app.inject({ method, url: API_PREFIX + path, headers, body });
  }

  /** Returns the response's JSON, after the server and its agents have had a moment to react. */
  private async call(method: string, path: string, body?) {
    const { clock } = this.server.machine;
    const request = this.inject(method, path, body);
    // These requests pause between the keys that they press.
    const takesTime = /\/(answer|interrupt)$/.test(path) || body?.now;
    const response = await clock.waitFor(request, takesTime ? 10 : 0);
    if (method !== 'GET') await this.server.letReact();
    if (response.statusCode !== 200) throw RoamError.from(response.json().error);
    return response.json();
  }
}
