import { expect, test } from 'vitest';
import { InputParser } from './input-parser.ts';

function parse(...chunks) {
  const parser = new InputParser('\\');
  const parsed = [...chunks.flatMap((chunk) => parser.push(Buffer.from(chunk))), ...parser.flush()];
  return parsed.map(({ type, kind, bytes, colour }) => (bytes ? `${kind} ${bytes}` : (colour ?? type)));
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
  expect(new InputParser('\\').push(Buffer.from('\x1b'))).toHaveLength(1);
});

test.each(['\x1a', '\x1b[122;5u', '\x1b[27;5;122~'])('%j detaches only from an agent', (key) => {
  expect(parse(key)).toEqual([`key ${key}`]);
  const parser = Object.assign(new InputParser('\\'), { detachesOnSuspend: true });
  expect(parser.push(Buffer.from(key))).toMatchObject([{ type: 'detach' }]);
});
