import { isUtf8 } from 'node:buffer';
import { DARK_PALETTE } from '@roam/protocol/terminal';
import { Emulator } from '@roam/terminal/emulator';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OutputFilter } from './filter.ts';

const size = { cols: 80, rows: 24 };

function run(...chunks) {
  const emulator = new Emulator(size);
  const result = { pieces: [], answers: '', facts: [] };
  const output = (bytes) => {
    result.pieces.push(Buffer.from(bytes));
    emulator.write(bytes);
  };
  const filter = new OutputFilter({
    size: () => size,
    output,
    act(action) {
      const view = { ...emulator.state(), size, cursor: emulator.cursor, palette: DARK_PALETTE };
      if (action.type === 'write') output(Buffer.from(action.text));
      else if (action.type === 'scroll-up') emulator.scrollUp(action.count, (text) => output(Buffer.from(text)));
      else if (action.type === 'answer') result.answers += action.query(view);
      else result.facts.push(action);
    },
  });
  for (const chunk of chunks) filter.push(Buffer.from(chunk));
  return { ...result, text: Buffer.concat(result.pieces).toString() };
}

test.each([
  ['text and colours', 'é🤖\x1b[1;38:2::1:2:3mx\r\n', 'é🤖\x1b[1;38:2::1:2:3mx\r\n'],
  ['a huge scroll', '\x1b[?47h\x1b[1000000S', '\x1b[?47h\x1b[24S'],
  ['a scroll that makes history', 'ab\x1b[2S', 'ab\x1b[24;1H\x1bD\x1bD\x1b[1;3H'],
  ['a folder', '\x1b]7;file://host/a%20b\x07\x1b]7;ssh://host\x07', '\x1b]7;file://host/a%20b\x07'],
  ["the sequence that is roam's own", 'a\x1b]7502\x07b', 'ab'],
  ['a huge repeat', 'x\x1b[999999999b', 'x\x1b[1920b'],
  ['a mode that no client has', '\x1b[?3;25;1015h', '\x1b[?25h'],
  ['a window move', 'a\x1b[3;0;0tb', 'ab'],
  ['an image', 'a\x1bPq#0~~\x1b\\\x1b_Gf=100;AAAA\x1b\\b', 'ab'],
  ['a file transfer', 'a\x1b]1337;File=name=eA==:AAAA\x07b', 'ab'],
  ['a clipboard read', 'a\x1b]52;c;?\x07b', 'ab'],
  ['a C1 control', 'a\u009b6nb', 'a6nb'],
  ['a cancelled sequence', 'a\x1b[3\x18b', 'ab'],
  ['a control inside a sequence', '\x1b[3\n1m', '\n\x1b[31m'],
  ['an unfinished sequence', 'a\x1b[38;5', 'a'],
  ['bytes that are not UTF-8', Buffer.from([0x61, 0xff, 0x62]), 'a\ufffdb'],
])('filters %s', (_, input, expected) => {
  expect(run(input)).toMatchObject({ text: expected, answers: '' });
});

test.each([
  ['\x1b[6n', '\x1b[1;3R'],
  ['\x1b[c', '\x1b[?62;22c'],
  ['\x1b[18t', '\x1b[8;24;80t'],
  ['\x1b[?u', '\x1b[?0u'],
  ['\x1b[?2026$p', '\x1b[?2026;2$y'],
  ['\x1b[?1015$p', '\x1b[?1015;0$y'],
  ['\x1b]11;?\x07', '\x1b]11;rgb:0f0f/1010/1414\x07'],
  ['\x1b]4;196;?\x1b\\', '\x1b]4;196;rgb:ffff/0000/0000\x1b\\'],
  ['\x1b]7501;?\x07', '\x1b]7501;?\x1b\\'],
  ['\x1bP$qr\x1b\\', '\x1bP1$r1;24r\x1b\\'],
])('the query %j is answered and removed', (query, answers) => {
  expect(run(`ab${query}cd`)).toMatchObject({ text: 'abcd', answers });
});

test('a string that never ends does not swallow all later output', () => {
  expect(run('\x1b]2;', 'x'.repeat(2 ** 20), 'x\nback').text).toBe('\nback');
});

test('the result is the same however the input is split, and no piece ends inside a sequence', () => {
  const fragments = [...'\x1b\x1b[]P\\;?>$ 016mnhlSpqc\x07\n\x18é🤖\u0085', '\x1b[', '\x1b]2;', '\x1b]8;;', '\x1b[6n'];
  const fragment = fc.oneof(
    { weight: 20, arbitrary: fc.constantFrom(...fragments).map((text) => Buffer.from(text)) },
    { weight: 1, arbitrary: fc.uint8Array({ maxLength: 3 }) },
  );
  const property = fc.property(
    fc.array(fragment, { maxLength: 60, size: 'max' }),
    fc.array(fc.nat()),
    (parts, places) => {
      const input = Buffer.concat([...parts, Buffer.from('\x18.')]);
      const cuts = [0, ...places.map((place) => place % input.length).sort((a, b) => a - b)];
      const { pieces, ...split } = run(...cuts.map((start, index) => input.subarray(start, cuts[index + 1])));
      expect(run(input)).toMatchObject(split);
      for (const piece of pieces) {
        expect(isUtf8(piece)).toBe(true);
        expect(run(piece, '.').text.endsWith('.')).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
});
