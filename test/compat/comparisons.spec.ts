import { expect, test } from '@playwright/test';
import { lostFields } from './json-fields.ts';
import { breakingChanges, type Schema } from './schema-changes.ts';

const text = { type: 'string' };
const object = (properties: Record<string, Schema>, ...required: string[]) => ({
  type: 'object',
  properties,
  required,
});
const tagged = (tag: string, fields = {}) => object({ type: { ...text, const: tag }, ...fields }, 'type');

const CASES: [released: Schema, present: Schema, asInput: string[], asOutput: string[]][] = [
  [object({ a: text }), object({ a: text, b: text }), [], []],
  [object({ a: text }), object({}), ['x.a is gone'], ['x.a is gone']],
  [object({}), object({ a: text }, 'a'), ['x.a is now required'], []],
  [object({ a: text }, 'a'), object({ a: text }), [], ['x.a may now be missing']],
  [object({}), { ...object({}), additionalProperties: false }, ['x refuses unknown fields'], []],
  [text, { type: ['string', 'null'] }, [], ['x may now be null']],
  [{ type: 'integer' }, { type: 'number' }, [], ['x is no longer integer', 'x may now be number']],
  [
    { type: 'array', items: text },
    { type: 'array', items: { type: 'boolean' } },
    ['x[] is no longer string'],
    ['x[] is no longer string', 'x[] may now be boolean'],
  ],
  [{ ...text, enum: ['a', 'b'] }, { ...text, enum: ['a', 'c'] }, ['x lost the value "b"'], ['x lost the value "b"']],
  [text, { ...text, enum: ['a'] }, ['x takes only certain values'], []],
  [{ ...text, maxLength: 9 }, { ...text, maxLength: 8 }, ['x has a stricter maxLength'], []],
  [{ ...text, minLength: 2 }, { ...text, minLength: 1 }, [], []],
  [text, { ...text, allOf: [{ pattern: '^a' }] }, ['x has a new pattern'], []],
  [{ ...text, default: 'a' }, { ...text, default: 'b' }, ['x has another default'], []],
  [tagged('a'), { oneOf: [tagged('b'), tagged('a')] }, [], []],
  [
    { oneOf: [tagged('a'), tagged('b', { c: text })] },
    { oneOf: [tagged('a'), tagged('b')] },
    ['x.c is gone'],
    ['x.c is gone'],
  ],
];

test('the comparison of schemas tells a change that breaks a program from one that does not', () => {
  for (const [released, present, asInput, asOutput] of CASES) {
    const change = `${JSON.stringify(released)} to ${JSON.stringify(present)}`;
    expect(breakingChanges(released, present, 'input', 'x'), change).toEqual(asInput);
    expect(breakingChanges(released, present, 'output', 'x'), change).toEqual(asOutput);
  }
});

test('the comparison of JSON values finds a field that is gone or retyped, and lets a null stand for any value', () => {
  const released = { gone: null, retyped: 1, list: [{ id: 'a' }], pid: 7, held: { reason: 'turn' }, exitCode: null };
  const present = { retyped: '1', list: [{ name: 'a' }], pid: null, held: null, exitCode: 0, added: true };
  expect(lostFields(released, present)).toEqual(['.gone (null)', '.retyped (number)', '.list[].id (string)']);
});
