// A client that knows only a release's OpenAPI document, and checks every request and response against it.

import { Ajv2020 } from 'ajv/dist/2020.js';
import { bearer } from '../support/api.ts';
import { expect } from '../support/expect.ts';
import type { Roam } from '../support/roam.ts';
import { type Route, routesOf } from './openapi.ts';
import type { Release } from './releases.ts';
import type { Schema } from './schema-changes.ts';

interface Request {
  /** Fills the parameter in the route's path. */
  id?: string;
  query?: Record<string, string | number>;
  body?: object;
  /** The token to send. The default is the client's own. */
  token?: string;
}

const ajv = new Ajv2020({ strict: false, validateFormats: false });

// The protocol tells clients to skip the fields that they do not know.
const allowUnknownFields = (key: string, value: unknown) =>
  key === 'additionalProperties' && value === false ? undefined : value;

function expectValid(schema: Schema, value: unknown, what: string): void {
  const validate = ajv.compile(schema);
  validate(value);
  expect(validate.errors ?? [], `${what}: ${JSON.stringify(value)}`).toEqual([]);
}

export class ApiClient {
  /** The routes that have not returned a success yet. */
  readonly uncalled: Set<string>;
  private readonly routes: Map<string, Route>;
  private readonly roam: Roam;
  private readonly device: { url: string; token: string };

  constructor(release: Release, roam: Roam, device: { url: string; token: string }) {
    this.routes = routesOf(JSON.stringify(JSON.parse(release.read('docs/openapi.json'), allowUnknownFields)));
    this.uncalled = new Set(this.routes.keys());
    this.roam = roam;
    this.device = device;
  }

  /** Resolves with the response: its JSON value, a list of the values in a stream, or its text. */
  async call(name: string, request: Request = {}) {
    const { route, response, text } = await this.send(name, request);
    expect(response.status, `${name}: ${text}`).toBe(200);
    expect(response.headers.get('content-type'), name).toContain(route.contentType);
    this.uncalled.delete(name);
    if (!route.contentType.endsWith('json')) return text;

    const values = text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
    for (const value of values) this.expectAnswerTo(name, value);
    return route.contentType === 'application/json' ? values[0] : values;
  }

  /** Resolves with the status and the code of a failure. */
  async refused(name: string, request: Request = {}): Promise<[number, string]> {
    const { route, response, text } = await this.send(name, request);
    expectValid(route.error, JSON.parse(text), `the failure of ${name}`);
    return [response.status, JSON.parse(text).error.code];
  }

  /** Checks that the value has the form of that route's response. */
  expectAnswerTo(name: string, value: unknown): void {
    expectValid(this.route(name).response, value, `the answer to ${name}`);
  }

  private route(name: string): Route {
    const route = this.routes.get(name);
    if (!route) throw new Error(`The release has no route ${name}.`);
    return route;
  }

  private async send(name: string, { id = '', query = {}, body, token = this.device.token }: Request) {
    const route = this.route(name);
    expectValid(route.request, { query, body }, `the request to ${name}`);
    const [method, path = ''] = name.replace(/{\w+}/, id).split(' ');
    const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, `${value}`]));
    const response = await bearer(this.roam, this.device.url, token).request(method, `${path}?${search}`, body);
    return { route, response, text: await response.text() };
  }
}
