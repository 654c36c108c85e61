import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeTerminal, joinOutput, play, RUNS, restore } from './play.ts';
import { size, steps } from './streams.ts';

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
