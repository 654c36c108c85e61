// Makes a tool out of an operation, so that its input, its checks and its effect are defined once.

import type { Api } from '@roam/client/api';
import type { Operation } from '@roam/protocol/operation';
import { type OperationName, operations, type RequestOf, type ResponseOf } from '@roam/protocol/operations';
import * as z from 'zod';

const PARTS = ['params', 'query', 'body'] as const;

type Request<Name extends OperationName> = RequestOf<Name, 'input'>;
type Part<Name extends OperationName, Key extends string> =
  Request<Name> extends Record<Key, infer Fields> ? Fields : unknown;
type Input<Name extends OperationName> = Part<Name, 'params'> & Part<Name, 'query'> & Part<Name, 'body'>;

export interface Caller {
  api: Api;
  /** The session that the tools are used from. */
  self: string | undefined;
}

interface Definition<Name extends OperationName> {
  description: string;
  /** The operation's fields that a model is offered; all by default. */
  fields?: (keyof Input<Name> & string)[];
  /** Those of them that a model must give, though the operation can do without. */
  needs?: (keyof Input<Name> & string)[];
  /** Those that a model may leave out, as they have a default here. */
  optional?: (keyof Input<Name> & string)[];
  defaults?(caller: Caller): Partial<Input<Name>>;
  show(result: ResponseOf<Name, Uint8Array>, caller: Caller): string[] | Promise<string[]>;
}

export interface Tool {
  description: string;
  input: z.ZodObject;
  isReadOnly: boolean;
  call(input: object, caller: Caller): Promise<string>;
}

/** A query spells a yes as text, and a model does not. */
const asJson = (schema: z.ZodType) =>
  schema.safeParse('true').data === true
    ? z
        .boolean()
        .optional()
        .describe(schema.description ?? '')
    : schema;

const maskOf = (keys: string[]) => Object.fromEntries(keys.map((key) => [key, true as const]));

export function tool<Name extends OperationName>(name: Name, definition: Definition<Name>): Tool {
  const { description, fields, needs = [], optional = [], defaults, show } = definition;
  const operation: Operation = operations[name];
  const shapes = PARTS.flatMap((part) =>
    operation[part] ? { part, shape: (operation[part] as z.ZodObject).shape } : [],
  );
  const all: Record<string, z.ZodType> = Object.assign({}, ...shapes.map(({ shape }) => shape));
  const offered = Object.entries(all).filter(([key]) => !fields || fields.some((field) => field === key));
  const input = z.strictObject(Object.fromEntries(offered.map(([key, schema]) => [key, asJson(schema)])));

  return {
    description,
    input: input.required(maskOf(needs)).partial(maskOf(optional)),
    isReadOnly: name.startsWith('GET '),
    async call(given, caller) {
      const values = Object.entries({ ...defaults?.(caller), ...given });
      const parts = shapes.map(({ part, shape }) => [part, Object.fromEntries(values.filter(([key]) => key in shape))]);
      const call = caller.api as (name: Name, request: object) => Promise<ResponseOf<Name, Uint8Array>>;
      return (await show(await call(name, { ...Object.fromEntries(parts), isPatient: true }), caller)).join('\n');
    },
  };
}
