// Builds an MCP tool from an API operation, so that the input, the validation and the effect are defined only once.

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
  /** The id of the session that calls the tool, if any. */
  self: string | undefined;
}

interface Definition<Name extends OperationName> {
  description: string;
  /** The fields of the operation that the model is offered. Defaults to all fields. */
  fields?: (keyof Input<Name> & string)[];
  /** The fields that the model must give, although the operation does not require them. */
  required?: (keyof Input<Name> & string)[];
  /** The fields that the model may leave out, because `defaults` supplies them. */
  optional?: (keyof Input<Name> & string)[];
  defaults?(caller: Caller): Partial<Input<Name>>;
  /** Formats the operation's response as lines for the model. */
  format(result: ResponseOf<Name, Uint8Array>, caller: Caller): string[] | Promise<string[]>;
}

export interface Tool {
  description: string;
  input: z.ZodObject;
  isReadOnly: boolean;
  call(input: object, caller: Caller): Promise<string>;
}

/** A query string spells a boolean as the text "true", but a model sends a real boolean, so this swaps the schema. */
const withJsonBoolean = (schema: z.ZodType) =>
  schema.safeParse('true').data === true
    ? z
        .boolean()
        .optional()
        .describe(schema.description ?? '')
    : schema;

const toMask = (keys: string[]) => Object.fromEntries(keys.map((key) => [key, true as const]));

export function defineTool<Name extends OperationName>(name: Name, definition: Definition<Name>): Tool {
  const { description, fields, required = [], optional = [], defaults, format } = definition;
  const operation: Operation = operations[name];
  const shapes = PARTS.flatMap((part) =>
    operation[part] ? { part, shape: (operation[part] as z.ZodObject).shape } : [],
  );
  const all: Record<string, z.ZodType> = Object.assign({}, ...shapes.map(({ shape }) => shape));
  const offered = Object.entries(all).filter(([key]) => !fields || fields.some((field) => field === key));
  const input = z.strictObject(Object.fromEntries(offered.map(([key, schema]) => [key, withJsonBoolean(schema)])));

  return {
    description,
    input: input.required(toMask(required)).partial(toMask(optional)),
    isReadOnly: name.startsWith('GET '),
    async call(args, caller) {
      const values = Object.entries({ ...defaults?.(caller), ...args });
      const parts = shapes.map(({ part, shape }) => [part, Object.fromEntries(values.filter(([key]) => key in shape))]);
      const call = caller.api as (name: Name, request: object) => Promise<ResponseOf<Name, Uint8Array>>;
      return (await format(await call(name, { ...Object.fromEntries(parts), mayTakeLong: true }), caller)).join('\n');
    },
  };
}
