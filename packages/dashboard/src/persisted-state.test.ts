import { expect, test } from 'vitest';
import { draftsSchema, parseStored, viewSchema } from './persisted-state.ts';

test('a stored value that matches its schema is returned, with any fields that the schema does not know', () => {
  const view = { grouping: 'group', collapsed: ['state:Working'], addedLater: true };
  expect(parseStored(viewSchema, JSON.stringify(view))).toEqual(view);
});

test.each([
  undefined,
  '{"grouping":',
  'null',
  '[]',
  '{"grouping":"colour","collapsed":[]}',
  '{"grouping":"state"}',
  '{"grouping":"state","collapsed":[1]}',
])('the stored view %j is rejected', (text) => {
  expect(parseStored(viewSchema, text)).toBeUndefined();
});

test.each(['"text"', '["text"]', '{"dispatch":7}'])('the stored drafts %j are rejected', (text) => {
  expect(parseStored(draftsSchema, text)).toBeUndefined();
});
