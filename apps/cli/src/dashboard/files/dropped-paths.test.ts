import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { isDropFromElsewhere, parseDrop } from './dropped-paths.ts';

const folder = mkdtempSync('/tmp/roam-drop-');
const SCREENSHOT = 'Shot at 9.41\u202fAM.png';
for (const name of ['a.png', 'my shot.png', "it's (1).png", 'é #1%.txt', 'say "$hi".txt', SCREENSHOT])
  writeFileSync(`${folder}/${name}`, '');
mkdirSync(`${folder}/docs`);
vi.stubEnv('HOME', folder);
afterAll(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

/** In these tests, DIR stands for the folder. */
const inFolder = (text: string) => text.replaceAll('DIR', folder);

test.each([
  ['DIR/a.png', ['a.png']],
  ['DIR/my shot.png ', ['my shot.png']],
  ["DIR/it's (1).png", ["it's (1).png"]],
  ["'DIR/my shot.png' 'DIR/it'\\''s (1).png' ", ['my shot.png', "it's (1).png"]],
  ['"DIR/my shot.png" DIR/a.png', ['my shot.png', 'a.png']],
  ["DIR/my\\ shot.png DIR/it\\'s\\ \\(1\\).png ", ['my shot.png', "it's (1).png"]],
  ['DIR/say\\ \\"\\$hi\\".txt', ['say "$hi".txt']],
  ['DIR/Shot\\ at\\ 9.41\u202fAM.png', [SCREENSHOT]],
  ['DIR/my shot.png DIR/a.png ', ['my shot.png', 'a.png']],
  ['DIR/my shot.png\rDIR/a.png\r', ['my shot.png', 'a.png']],
  ['file://DIR/my%20shot.png\r\nfile://DIR/%C3%A9%20%231%25.txt\r\n', ['my shot.png', 'é #1%.txt']],
  ['file://laptopDIR/a.png file:DIR/my%20shot.png', ['a.png', 'my shot.png']],
  ['~/a.png DIR/a.png', ['a.png']],
])('%j is a drop of %j', (text, names) => {
  expect(parseDrop(inFolder(text))).toEqual({ files: names.map((name) => `${folder}/${name}`), folders: [] });
});

test.each([
  'Look at DIR/a.png',
  'DIR/a.png is too dark',
  'DIR/a.png\nis too dark',
  'DIR/a.png:12:3',
  'DIR/a.png DIR/missing.png',
  "'DIR/a.png",
  'DIR/docs',
  'package.json',
  '/dev/zero',
  '/compact',
  'file://DIR/%zz',
  'DIR/a\0.png',
  ' \n',
])('%j stays text', (text) => {
  expect(parseDrop(inFolder(text))).toBeUndefined();
});

test('a folder among dropped files is kept apart from them', () => {
  expect(parseDrop(inFolder('DIR/docs DIR/a.png'))).toEqual({
    files: [`${folder}/a.png`],
    folders: [`${folder}/docs`],
  });
});

test.each([
  ['/Users/sam/my\\ shot.png ', true],
  ['/api/users', false],
  ['See /Users/sam/a.png', false],
])('%j is a drop from another machine: %j', (text, expected) => {
  expect(isDropFromElsewhere(text)).toBe(expected);
});
