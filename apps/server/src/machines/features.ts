// Finds what a machine with another version of roam lacks, by comparing its OpenAPI document with this server's operations.

import { RoamError } from '@roam/protocol/errors';
import type { Operation } from '@roam/protocol/operation';
import { type OperationName, operations } from '@roam/protocol/operations';
import { API_PREFIX } from '@roam/protocol/sockets';
import * as z from 'zod';

const bodySchema = z.object({ schema: z.object({ properties: z.record(z.string(), z.unknown()).optional() }) });

export const openApiSchema = z.object({
  paths: z.record(
    z.string(),
    z.record(
      z.string(),
      z.object({
        parameters: z.array(z.object({ name: z.string() })).optional(),
        requestBody: z.object({ content: z.record(z.string(), bodySchema) }).optional(),
      }),
    ),
  ),
});

/** The features that `roam machine ls` names, each with an operation that came with it. */
const FEATURES: [OperationName, string][] = [
  ['POST /hub/check-in', 'share links, waiting messages, `--on auto` and moves'],
  ['GET /sessions/:id/turns', 'turns, rewind and fork'],
  ['GET /sessions/:id/conversation/changes', 'conversations and search'],
  ['GET /archive', 'the archive'],
  ['GET /trash', 'the trash'],
];

const fieldsOf = (schema: z.ZodType | undefined) => (schema instanceof z.ZodObject ? Object.keys(schema.shape) : []);

/** Returns the names of the missing operations, and `NAME field` for each field that an operation would ignore. */
export function findLacks({ paths }: z.infer<typeof openApiSchema>): string[] {
  return Object.entries<Operation>(operations).flatMap(([name, { query, body }]) => {
    const [method = '', path = ''] = name.split(' ');
    const theirs = paths[API_PREFIX + path.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()];
    if (!theirs) return name;
    const known = [
      ...(theirs.parameters ?? []).map((parameter) => parameter.name),
      ...Object.keys(theirs.requestBody?.content['application/json']?.schema.properties ?? {}),
    ];
    const unknown = [...fieldsOf(query), ...fieldsOf(body)].filter((field) => !known.includes(field));
    return unknown.map((field) => `${name} ${field}`);
  });
}

export const describeLacks = (lacks: string[]) =>
  FEATURES.flatMap(([name, text]) => (lacks.includes(name) ? text : []));

export function lacksError(machine: { name: string; version?: string }, feature: string): RoamError {
  const cause = `"${machine.name}" runs roam ${machine.version}, which lacks this: ${feature}.`;
  return new RoamError('machine-lacks', cause, 'Upgrade roam on that machine. Its sessions keep running.');
}
