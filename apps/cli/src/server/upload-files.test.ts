import { expect, test } from 'vitest';
import { textForFiles } from './upload-files.ts';

test("a file's name adds no shell syntax to a message", () => {
  const files = [{ name: '日本 shot_1.png' }, { name: '$(touch x);`y`\n"z".txt' }];
  expect(textForFiles(files)).toBe('Attached: 日本 shot_1.png, -touch x-y-z-.txt');
});
