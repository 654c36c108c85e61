// Random terminal output: every sequence that xterm handles, known to the filter or not, and some rubbish.

import fc from 'fast-check';

const pick = (...values) => fc.constantFrom(...values);
const template = (parts, ...holes) =>
  fc.tuple(...holes).map((values) => parts.map((part, index) => part + (values[index] ?? '')).join(''));

const count = pick('', 0, 1, 1, 2, 2, 3, 4, 5, 7, 11, 99, 99999);
const colour = pick('5;1', '5;200', '2;1;2;3');
const attribute = fc.oneof(
  pick('', 0, 1, 2, 3, 4, 5, 7, 8, 9, 21, 22, 23, 24, 25, 27, 28, 29, 31, 39, 42, 49, 53, 55, 59, 93, 104, 221, 222),
  pick('4:0', '4:3', '4:5', '38:2::4:5:6', '58:5:9'),
  template`${pick(38, 48, 58)};${colour}`,
);
const PRIVATE_MODES = [
  1, 2, 3, 6, 6, 7, 7, 9, 12, 25, 45, 47, 66, 1000, 1002, 1003, 1004, 1005, 1006, 1007, 1015, 1016, 1047, 1048, 1049,
  1049, 2004, 2026, 2031, 9001,
];

const text = fc.string({
  unit: pick(...'abcq# xyz', 'é', '한', '🤖', '✅', '\u0301', '\u200d', '\ufe0f', '\u00ad', '\ufeff'),
  minLength: 1,
  maxLength: 14,
});

const WEIGHTED = [
  [12, text],
  [6, pick('\r\n', '\r\n', '\n', '\r', '\b', '\t', '\x0b', '\x0e', '\x0f', '\x07')],
  [5, template`\x1b[${attribute}m`],
  [1, template`\x1b[${attribute};${attribute}m`],
  [7, template`\x1b[${count}${pick(...'@ABCDEFGILMPSTXZ^`abde', ' @', ' A', "'}", "'~")}`],
  [4, template`\x1b[${count};${count}${pick('H', 'H', 'f', 'r', 'r')}`],
  [3, template`\x1b[${pick('', '', '?')}${pick('', 0, 1, 2, 3)}${pick('J', 'K')}`],
  [6, template`\x1b[?${pick(...PRIVATE_MODES)}${pick('h', 'h', 'l')}`],
  [1, template`\x1b[${pick(4, 20)}${pick('h', 'l')}`],
  [4, template`\x1b${pick(...'778DEHM=>no|}~', '#8', '[s', '[u', '[g', '[3g', '%G', '%@')}`],
  [1, template`\x1b${pick('c', '[!p', '[1"q', '[0"q', '[22t', '[23t', '[6n', '[>4;2m', '[>4m')}`],
  [2, template`\x1b${pick(...'()*+-')}${pick(...'0ABK')}`],
  [1, template`\x1b[${pick(0, 1, 2, 3, 4, 5, 6, 9)} q`],
  [2, template`\x1b[${pick('>0', '>1', '>31', '<', '<2', '=5;1', '=2;2', '=1;3')}u`],
  [
    2,
    template`\x1b]${pick('8;;', '8;;', '8;;http://a', '8;id=x;http://b;c', '8;id=y:k=v;file:///d')}${pick('\x07', '\x1b\\')}`,
  ],
  [
    1,
    template`\x1b]${pick('0;one', '2;two', '2;', '1;icon', '4;1;#102030', '11;rgb:1/2/3', '104', '111', '7;file://h/a')}\x07`,
  ],
  [1, pick('\x1b', '\x1b[', '\x1b[3', '\x18', '\x00', '\x7f', '\u009b', '\x1bP1$rx\x1b\\', '\x1b_x\x1b\\')],
];

export const output = fc.oneof(...WEIGHTED.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const plainPiece = fc.oneof(
  { weight: 6, arbitrary: fc.string({ unit: pick(...'abq# ', 'é', '한', '🤖', '→', '\t'), maxLength: 9 }) },
  { weight: 2, arbitrary: template`\x1b[${attribute}m` },
  { weight: 1, arbitrary: pick('\x1b[K') },
);
const plainLine = template`${fc.array(plainPiece, { maxLength: 4 }).map((pieces) => pieces.join(''))}${pick('\r\n', '\r\r\n')}`;

/** Enough plain lines that the emulator skips some of them. */
export const flood = fc.array(plainLine, { minLength: 10, maxLength: 60, size: 'max' }).map((lines) => lines.join(''));

export const size = fc.record({ cols: pick(2, 3, 5, 8, 10, 17), rows: pick(2, 3, 4, 6) });

/** Output, and now and then a resize. */
export const steps = fc.array(fc.oneof({ weight: 25, arbitrary: output }, { weight: 1, arbitrary: size }), {
  maxLength: 80,
  size: 'max',
});
