import { OutputFilter } from '../../../apps/holder/src/filter/filter.ts';
import { FULL_RESET } from '../../../packages/terminal/src/align.ts';
import { Emulator } from '../../../packages/terminal/src/emulator.ts';
import { stateOf } from './state.ts';

export const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 2000) };

/** Does what a holder does for those of the filter's actions that make output. */
function act(action, emulator, write) {
  if (action.type === 'write') write(Buffer.from(action.text));
  if (action.type === 'scroll-up') emulator.scrollUp(action.count, (text) => write(Buffer.from(text)));
}

/**
 * Plays a program's output through a holder's filter, in reads of the given lengths. A step is output, a size, or a
 * function to call with the terminals.
 */
export function play(start, script, { reads = [], afterStep = () => {} } = {}) {
  const terminals = [new Emulator(start)];
  const write = (bytes) => {
    for (const terminal of terminals) terminal.write(bytes);
  };
  const filter = new OutputFilter({
    size: () => terminals[0].size,
    output: write,
    act: (action) => act(action, terminals[0], write),
  });
  let turn = 0;
  for (const step of script) {
    if (typeof step === 'function') {
      step(terminals);
      continue;
    }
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

export function joinOutput(script) {
  const joined = [''];
  for (const step of script) joined.push(...(step.cols ? [step, ''] : [joined.pop() + step]));
  return joined;
}

export const describeTerminal = (emulator) => ({ ...stateOf(emulator.terminal), extra: emulator.extra });

export function restore(source, target = new Emulator(source.size)) {
  target.resize(source.size);
  target.write(Buffer.from(FULL_RESET + source.snapshot(1000)));
  return target;
}

/** Stands for a holder. `print` takes a program's output, and `onOutput` gets it as the journal would have it. */
export function startSession(size, onOutput) {
  const session = new Emulator(size);
  const output = (bytes) => {
    session.write(bytes);
    onOutput(Buffer.from(bytes));
  };
  const filter = new OutputFilter({ size: () => size, output, act: (action) => act(action, session, output) });
  return { session, print: (text) => filter.push(Buffer.from(text)) };
}

/** A program's output as the journal would have it. */
export function filtered(output, size) {
  const parts = [];
  startSession(size, (bytes) => parts.push(bytes)).print(output);
  return Buffer.concat(parts);
}
