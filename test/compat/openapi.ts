// Reads an OpenAPI document into the JSON Schemas of each route.

import type { Schema } from './schema-changes.ts';

type Content = Record<string, { schema: Schema }>;

interface Operation {
  security?: unknown[];
  parameters?: { in: string; name: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content: Content }>;
}

export interface Route {
  isOpen: boolean;
  /** An object with the `path`, `query` and `body` of a request. */
  request: Schema;
  contentType: string;
  /** For a stream of JSON, the schema of each line. */
  response: Schema;
  error: Schema;
}

function parametersIn(place: string, { parameters = [] }: Operation): Schema {
  const own = parameters.filter((parameter) => parameter.in === place);
  return {
    type: 'object',
    properties: Object.fromEntries(own.map(({ name, schema }) => [name, schema])),
    required: own.filter(({ required }) => required).map(({ name }) => name),
  };
}

function routeOf(operation: Operation): Route {
  const { security, requestBody, responses } = operation;
  const [contentType = '', answer] = Object.entries(responses[200]?.content ?? {})[0] ?? [];
  const properties = {
    path: parametersIn('path', operation),
    query: parametersIn('query', operation),
    header: parametersIn('header', operation),
    body: requestBody?.content['application/json']?.schema ?? { type: 'object' },
  };
  return {
    isOpen: security?.length === 0,
    request: { type: 'object', properties },
    contentType,
    response: answer?.schema ?? {},
    error: responses.default?.content['application/json']?.schema ?? {},
  };
}

/** The routes by names such as `GET /sessions/{id}`, with every `$ref` resolved. */
export function routesOf(document: string): Map<string, Route> {
  const { schemas } = JSON.parse(document).components;
  const resolve = (_key: string, value: Schema | null): unknown =>
    value?.$ref ? JSON.parse(JSON.stringify(schemas[value.$ref.replace('#/components/schemas/', '')]), resolve) : value;
  const paths: Record<string, Record<string, Operation>> = JSON.parse(document, resolve).paths;
  const routes = new Map<string, Route>();
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(operations))
      routes.set(`${method.toUpperCase()} ${path.replace('/api/v1', '')}`, routeOf(operation));
  }
  return routes;
}
