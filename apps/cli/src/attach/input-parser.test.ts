import { beforeEach, expect, test } from 'vitest';
import { InputParser } from './input-parser.ts';

let shortcuts = [];
beforeEach(() => {
  shortcuts = [['C-\\', 'detach']];
});

function parse(...chunks) {
  const parser = new InputParser();
  parser.setShortcuts(shortcuts);
  const parsed = [...chunks.flatMap((chunk) => parser.push(Buffer.from(chunk))), ...parser.flush()];
  return parsed.map(({ type, kind, bytes, colour, action }) =>
    kind ? `${kind} ${bytes}` : (action ?? colour ?? type),
  );
}

test("input is split by kind, and replies to roam's queries are not passed on as input", () => {
  expect(parse('é\x1b[A\x1b[<0;1;1M\x1b[I\x1b]11;rgb:ffff/8080/0\x07\x1b[?62;22c\x1b[200~a\x1b[201~')).toEqual([
    'key é\x1b[A',
    'mouse \x1b[<0;1;1M',
    'focus \x1b[I',
    '#ff8000',
    'device-attributes',
    'paste \x1b[200~a\x1b[201~',
  ]);
});

test.each(['\x1c', '\x1b[92;5u', '\x1b[92;197:1u', '\x1b[1101::92;5u', '\x1b[27;5;92~'])('%j detaches', (key) => {
  expect(parse(key)).toEqual(['detach']);
  if (key.length > 1) expect(parse(key.slice(0, 3), key.slice(3))).toEqual(['detach']);
});

test.each(['\x1b[92;7u', '\x1b[92;5:3u', '\x1b[93;5u'])('%j is only a key', (key) => {
  expect(parse(key)).toEqual([`key ${key}`]);
});

test('Escape alone is passed on without waiting', () => {
  expect(new InputParser().push(Buffer.from('\x1b'))).toHaveLength(1);
});

test.each([
  ['F8', ['\x1b[19~', '\x1b[19;1:1~', '\x1b[19;129~'], ['\x1b[19;2~', '\x1b[19;1:3~', '\x1b[18~', '\x1b[A']],
  ['F2', ['\x1bOQ', '\x1b[Q', '\x1b[1;1:1Q', '\x1b[12~'], ['\x1bOP', '\x1b[1;5Q', 'OQ']],
  ['C-Space', ['\x00', '\x1b[32;5u', '\x1b[27;5;32~'], [' ', '\x1b[32;3u']],
  ['M-s', ['\x1bs', '\x1b[115;3u', '\x1b[27;3;115~'], ['s', '\x1bS', '\x1b[115;5u']],
  ['C-z', ['\x1a', '\x1b[122;5u', '\x1b[27;5;122~'], ['z']],
])('%s is recognized in each encoding, and the keys around it are kept', (key, matching, others) => {
  shortcuts.push([key, 'switch']);
  for (const bytes of matching) expect(parse(`a${bytes}b`)).toEqual(['key a', 'switch', 'key b']);
  for (const bytes of others) expect(parse(`a${bytes}b`)).toEqual([`key a${bytes}b`]);
});
