// The recordings are raw PTY output, with one resize each, of vim 9.0, less 590, htop 3.2, Claude Code 2.1,
// Codex 0.177 and Gemini CLI 0.72. The agents talk to a scripted model.

import { readFileSync } from 'node:fs';
import unicode from '@xterm/addon-unicode11';
import xterm from '@xterm/headless';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeTerminal, joinOutput, play, RUNS, restore } from './play.ts';
import { stateOf } from './state.ts';

function load(name) {
  const lines = readFileSync(new URL(`recordings/${name}.cast`, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');
  const [{ width, height }, ...events] = lines.map((line) => JSON.parse(line));
  const script = events.map(([, code, data]) => {
    const [cols, rows] = data.split('x').map(Number);
    return code === 'r' ? { cols, rows } : data;
  });
  return { start: { cols: width, rows: height }, script };
}

describe.each(['vim', 'less', 'htop', 'claude', 'codex', 'gemini'])('%s', (name) => {
  const { start, script } = load(name);

  test('split and cut anywhere, gives the terminal that the unbroken stream does', () => {
    const reads = fc.array(fc.integer({ min: 1, max: 4096 }), { minLength: 1, maxLength: 8 });
    const property = fc.property(
      reads,
      fc.nat(script.length - 1),
      fc.nat(),
      fc.integer({ min: 1, max: 4 }),
      (reads, index, cut, rest) => {
        // The comparison ends soon after the cut, before the program redraws and so hides a fault.
        const bytes = Buffer.from(script[index].cols ? '' : script[index]);
        const at = cut % (bytes.length + 1);
        const before = [...script.slice(0, index), script[index].cols ? script[index] : bytes.subarray(0, at)];
        const after = [bytes.subarray(at), ...script.slice(index + 1, index + rest)];
        const restoreOne = (terminals) => terminals.push(restore(terminals[0]));
        const [unbroken] = play(start, joinOutput(script.slice(0, index + rest)));
        const terminals = play(start, [...before, restoreOne, ...after], { reads });
        expect(terminals.map(describeTerminal)).toEqual(Array(2).fill(describeTerminal(unbroken)));
      },
    );
    fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 50 });
  });

  test('looks, after the filter, as it does in a plain xterm', async () => {
    const plain = new xterm.Terminal({ ...start, allowProposedApi: true });
    plain.loadAddon(new unicode.Unicode11Addon());
    plain.unicode.activeVersion = '11';
    // roam's emulator and a plain xterm reflow differently, by design.
    const output = script.slice(
      0,
      script.findIndex((step) => step.cols),
    );
    const look = (terminal) => {
      const state = stateOf(terminal);
      const { rows, cursor } = state.isAlternate ? state.alternate : state.normal;
      return { rows, cursor };
    };
    const expected = [];
    for (const text of output) {
      await new Promise((resolve) => plain.write(text, resolve));
      expected.push(look(plain));
    }
    const check = ([emulator]) => expect(look(emulator.terminal)).toEqual(expected.shift());
    play(
      start,
      output.flatMap((text) => [text, check]),
    );
    expect(expected).toEqual([]);
  });
});
