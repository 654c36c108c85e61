import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OutputFilter } from '../../apps/holder/src/filter/filter.ts';
import { FULL_RESET } from '../../packages/terminal/src/align.ts';
import { Emulator } from '../../packages/terminal/src/emulator.ts';
import { stateOf } from './state.ts';
import { size, steps } from './streams.ts';

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 3000) };

/** Plays a program's output through a holder's filter, in reads of the given lengths. */
function play(start, script, { reads = [], afterStep = () => {} } = {}) {
  const terminals = [new Emulator(start)];
  const write = (bytes) => {
    for (const terminal of terminals) terminal.write(bytes);
  };
  const filter = new OutputFilter({
    size: () => terminals[0].size,
    output: write,
    act: (action) => action.type === 'write' && write(Buffer.from(action.text)),
  });
  let turn = 0;
  for (const step of script) {
    if (step.cols) {
      for (const terminal of terminals) terminal.resize(step);
      afterStep(terminals);
      continue;
    }
    for (let rest = Buffer.from(step); rest.length > 0; ) {
      const length = reads[turn++ % reads.length] ?? rest.length;
      filter.push(rest.subarray(0, length));
      rest = rest.subarray(length);
      afterStep(terminals);
    }
  }
  return terminals;
}

function joinOutput(script) {
  const joined = [''];
  for (const step of script) joined.push(...(step.cols ? [step, ''] : [joined.pop() + step]));
  return joined;
}

const describeTerminal = (emulator) => ({ ...stateOf(emulator.terminal), extra: emulator.extra });

function restore(source, target = new Emulator(source.size)) {
  target.resize(source.size);
  target.write(Buffer.from(FULL_RESET + source.snapshot(1000)));
  return target;
}

test('any stream, split anywhere and cut anywhere, gives the terminal that the unbroken stream does', () => {
  const reads = fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 8 });
  const property = fc.property(
    size,
    steps,
    reads,
    fc.array(fc.nat(150), { minLength: 1, maxLength: 4 }),
    (start, script, reads, cuts) => {
      const [unbroken] = play(start, joinOutput(script));
      let step = 0;
      const afterStep = (terminals) => {
        if (cuts.includes(step++)) terminals.push(restore(terminals[0]));
      };
      const terminals = play(start, script, { reads, afterStep });
      for (const terminal of [...terminals, restore(unbroken)]) {
        expect(describeTerminal(terminal)).toEqual(describeTerminal(unbroken));
      }
    },
  );
  fc.assert(property, RUNS);
});

test('a snapshot restores a terminal that has shown anything else', () => {
  const property = fc.property(size, steps, size, steps, (start, script, otherStart, otherScript) => {
    const [[source], [used]] = [play(start, script), play(otherStart, otherScript)];
    expect(describeTerminal(restore(source, used))).toEqual(describeTerminal(source));
  });
  fc.assert(property, RUNS);
});
