import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { followLine } from './follow-line.ts';
import { lineNumberOf, parsePatch } from './patch.ts';
import { formatComments, newComment, placeComment } from './review-comments.ts';

const fn = (name: string, body = 'return 10') => `${name}{ ${body.replaceAll(' ', '_')} } ~`;

/** Each word is a line. The line to follow is marked with `*`, before and after. */
test.each([
  ['lines are added above', 'a{ r } b{ *r }', '1 2 3 4 a{ r } b{ *r }'],
  ['lines are added right above', 'a{ r } b{ *r }', 'a{ r } b{ 1 2 3 4 *r }'],
  ['a twin is added above', 'a{ r } b{ *r }', 'z{ r } a{ r } b{ *r }'],
  ['a twin is added between', 'a{ r } ~ b{ *r }', 'a{ r } ~ z{ r } ~ b{ *r }'],
  ['a twin is added below', 'a{ *r } ~ b{ r }', 'a{ *r } ~ z{ r } ~ b{ r }'],
  ['the twin above is removed', 'a{ r } b{ *r }', 'b{ *r }'],
  ['the twin below is removed', 'a{ *r } ~ b{ r } ~ c{ r }', 'a{ *r } ~ c{ r }'],
  ['functions swap', 'a{ r } b{ *r } c{ r }', 'b{ *r } a{ r } c{ r }'],
  ['its function is renamed', 'a{ r } b{ *r }', 'a{ r } c{ *r }'],
  ['there are only twins', 'r *r', '1 2 3 4 r *r'],
  ['there are only twins, and one more comes', 'r *r', '1 r 2 3 r *r'],
  ['it is changed', 'a{ r } b{ *r }', 'a{ r } b{ s }'],
  ['it is changed, and its text turns up elsewhere', 'a{ s } b{ *r }', 'a{ r } b{ s2 }'],
  ['its function is removed', 'a{ r } ~ b{ *r } ~ c{ r }', 'a{ r } ~ c{ r }'],
  ['its function, with a long body, is removed', 'a{ x y z r } b{ x y z *r } c{', 'a{ x y z r } c{'],
  ['the first function is removed', 'a{ *r } b{ r }', 'b{ r }'],
  ['either of two lines could be it', 'a{ } @ b{ } ~ *@ c{', 'a{ } @ b{ } ~ @ z{ } ~ @ c{'],
  ['it is doubled', 'a{ *r }', 'a{ r r }'],
  ['the file is emptied', 'a{ *r }', ''],
])('a line is followed, or lost, when %s', (_, before, after) => {
  const lines = (text: string) => text.replace('*', '').split(' ');
  const marked = (text: string) =>
    text.includes('*') ? text.split(' ').findIndex((line) => line[0] === '*') : undefined;
  expect(followLine(lines(before), marked(before), lines(after))).toBe(marked(after));
});

const folder = mkdtempSync(join(tmpdir(), 'roam-comments-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** git's own patch between two versions of a file, in which each word is a line. */
function patchOf(old: string, now: string) {
  for (const [name, text] of Object.entries({ old, now }))
    writeFileSync(join(folder, name), `${text.replaceAll(' ', '\n')}\n`);
  const options = { cwd: folder, encoding: 'utf8', env: { PATH: process.env.PATH } } as const;
  return parsePatch(spawnSync('git', ['diff', '--no-index', 'old', 'now'], options).stdout)({
    from: 'old',
    path: 'now',
  });
}

function commentOn(patch, type: string, line: number) {
  const change = patch.hunks
    .flatMap(({ changes }) => changes)
    .find((one) => one.type === type && lineNumberOf(one) === line);
  return { ...newComment('a.js', patch, change), text: 'Why?' };
}

const place = (comment, patch) => placeComment(comment, { path: 'a.js', patch });
const FILLER = Array.from({ length: 20 }, (_, index) => `f${index}`).join(' ');

test('a comment on a deleted line stays on it, and is outdated once the line is back', () => {
  const base = 'a r b r c';
  const comment = commentOn(patchOf(base, 'a b c'), 'delete', 4);
  expect(place(comment, patchOf(base, '1 2 a b c'))).toMatchObject({ line: 4, isOutdated: false });
  expect(place(comment, patchOf(`0 0 ${base}`, '0 0 a b c'))).toMatchObject({ line: 6, isOutdated: false });
  expect(place(comment, patchOf(base, 'a b r c')).isOutdated).toBe(true);
});

test('a comment on an unchanged line follows it', () => {
  const base = 'a r b r c';
  const comment = commentOn(patchOf(base, `${base} d`), 'normal', 4);
  expect(place(comment, patchOf(base, `1 2 ${base} d`))).toMatchObject({ line: 6, isOutdated: false });
});

test('a comment does not jump to a similar change in another part of the file', () => {
  const base = `top ${FILLER} bottom`;
  const comment = commentOn(patchOf(base, `r ${base}`), 'insert', 1);
  expect(place(comment, patchOf(base, `${base} r`)).isOutdated).toBe(true);
});

test('a comment in a long file stores a bounded part of it, and is still followed', () => {
  const long = Array.from({ length: 800 }, (_, index) => fn(`f${index}`)).join(' ');
  const comment = commentOn(patchOf('x', `x ${long}`), 'insert', 1603);
  expect(JSON.stringify(comment).length).toBeLessThan(12_000);
  expect(place(comment, patchOf('x', `x ${fn('new')} ${long}`)).line).toBe(1607);
});

test('the agent is told which comments are outdated', () => {
  const comment = commentOn(patchOf('a', 'a r'), 'insert', 2);
  expect(formatComments([placeComment(comment, undefined)])).toContain('a.js (outdated: it was line 2)\n> r\nWhy?');
});

test('a patch is split by file, whatever the files are called', () => {
  const names = ['a b', 'a b.txt', 'say "hi"', 'tab\there', 'line\nbreak', 'é\\', '\x1b'];
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: folder, encoding: 'utf8', env: { PATH: process.env.PATH } });
  for (const [index, name] of names.entries()) writeFileSync(join(folder, name), `${index}\rdiff --git a/x b/x\n`);
  git('init', '--quiet');
  git('add', '--intent-to-add', '.');
  const patchFor = parsePatch(git('-c', 'core.quotePath=false', 'diff'));
  expect(names.map((path) => patchFor({ path, from: null }).hunks.map(({ changes }) => changes[0].content[0]))).toEqual(
    names.map((_, index) => [`${index}`]),
  );
});
