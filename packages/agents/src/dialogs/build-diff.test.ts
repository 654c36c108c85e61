import { expect, test } from 'vitest';
import { MAX_READ_BYTES } from '../adapter-api/user-setup.ts';
import { buildDiff } from './build-diff.ts';

const hunksOf = (request, file) =>
  buildDiff({ path: '/a/x', ...request }, () => file)
    .split('\n')
    .slice(2);
const edit = (fields) => ({ type: 'edit', edits: [{ before: 'true', after: 'false', ...fields }] });

test('an edit of a few words shows the whole line', () => {
  expect(hunksOf(edit(), 'a\nauth = true\n')).toEqual(['@@ -1,2 +1,2 @@', ' a', '-auth = true', '+auth = false']);
});

test('an edit of every occurrence shows each of them, or says that there may be more', () => {
  const everywhere = edit({ isEverywhere: true });
  expect(hunksOf(everywhere, 'log = true\nauth = true\n')).toEqual(
    expect.arrayContaining(['+log = false', '+auth = false']),
  );
  expect(hunksOf(everywhere, undefined)).toEqual(['@@ at every occurrence in the file @@', '-true', '+false']);
});

test('an edit that does not fit the file is shown as the agent gave it', () => {
  for (const file of ['neither\n', 'true\ntrue\n']) expect(hunksOf(edit(), file)).toEqual(['@@', '-true', '+false']);
});

test('the end of a large file is not passed off as all that a write replaces', () => {
  const [heading, ...lines] = hunksOf({ type: 'write', content: 'new\n' }, 'x'.repeat(MAX_READ_BYTES));
  expect([heading, lines]).toEqual([expect.stringContaining('in place of the whole file'), ['+new']]);
});
