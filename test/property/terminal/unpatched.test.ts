import xterm from '@xterm/headless';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Emulator } from '../../../packages/terminal/src/emulator.ts';
import { filtered, play, RUNS, restore } from './play.ts';
import { output, size } from './streams.ts';

/** It has no scrollback, because where xterm restores a saved cursor depends on how full its scrollback is. */
function unpatched({ cols, rows }, bytes, scrollback = 0) {
  const terminal = new xterm.Terminal({ cols, rows, scrollback, allowProposedApi: true, logLevel: 'off' });
  terminal._core._inputHandler.parse(bytes);
  return terminal;
}

/** What a person sees: the text and the cursor. */
function picture({ buffer: { active }, rows }) {
  const text = Array.from({ length: rows }, (_, y) => active.getLine(active.baseY + y).translateToString());
  return { text, cursor: [active.cursorX, active.cursorY] };
}

const SIZE = { cols: 7, rows: 3 };

test.each([
  ['a scroll after a full row', 'abcdefg\x1b[S', 'x'],
  ['a scroll down after a full row', 'abcdefg\x1b[T', 'x'],
  ['an erase after a full row', 'abcdefg\x1b[2K', 'x'],
  ['a change of screen after a full row', 'abcdefg\x1b[?1047h', 'x'],
  ['a repeat after a move', 'abcdefg\x1b[3D', '\x1b[b!'],
  ['a repeat after a colour', 'abc\x1b[m', '\x1b[b!'],
  ['a repeat of a line-drawing character', '\x1b(0q', '\x1b[3b!'],
  ['a repeat in insert mode', 'abc\r\x1b[4hx', '\x1b[2b!'],
])('%s is drawn as unpatched xterm draws it, with or without a snapshot in between', (_, first, second) => {
  const expected = picture(unpatched(SIZE, first + second));
  const [source] = play(SIZE, [first]);
  const restored = restore(source);
  const outer = unpatched(SIZE, source.snapshot(0) + second);
  for (const emulator of [source, restored]) emulator.write(second);
  expect([source.terminal, restored.terminal, outer].map(picture)).toEqual([expected, expected, expected]);
});

// A snapshot cannot express half a wide character, a combining mark with nothing to combine with, or a saved cursor that
// holds only some of the character sets. In origin mode, what `ESC # 8` fills depends on xterm's scrollback.
const narrowOutput = output.map((text) => text.replace(/[^\x00-\x7f]/gu, 'é').replace(/\x1b[()*+#]./, ''));
const stream = fc.array(narrowOutput, { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));

test('any stream of narrow characters is drawn as unpatched xterm draws it', () => {
  const property = fc.property(size, stream, (start, text) => {
    const bytes = filtered(text, start);
    const emulator = new Emulator(start);
    emulator.write(bytes);
    expect(picture(emulator.terminal)).toEqual(picture(unpatched(start, bytes)));
  });
  fc.assert(property, RUNS);
});

test('the line feeds that stand for a scroll leave the same screen, and put the rows in the scrollback', () => {
  const property = fc.property(size, stream, fc.integer({ min: 1, max: 7 }), (start, text, count) => {
    const before = filtered(`${text}\x18`, start);
    const after = filtered(`${text}\x18\x1b[${count}S`, start);
    const [scrolled, fed] = [Buffer.concat([before, Buffer.from(`\x1b[${count}S`)]), after].map((bytes) => {
      const emulator = new Emulator(start);
      emulator.write(bytes);
      return { ...picture(emulator.terminal), history: emulator.historyRows };
    });
    expect(fed).toEqual(scrolled);
  });
  fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 4 });

  const { buffer } = unpatched(SIZE, filtered('one\r\ntwo\r\nthree\x1b[2S', SIZE), 10);
  const above = Array.from({ length: buffer.active.baseY }, (_, y) => buffer.active.getLine(y).translateToString(true));
  expect(above).toEqual(['one', 'two']);
});
