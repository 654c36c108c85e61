import { expect, test } from 'vitest';
import { chooseMachine, explainNoRoom } from './choose-machine.ts';

const machine = (name: string, load = {}, obstacle?: string) => ({
  name,
  obstacle,
  load: { cores: 4, average: 0, freeMemoryMb: 8000, working: 0, maxWorking: null, ...load },
});

test.for([
  ['more cores', [machine('a'), machine('b', { cores: 8 })]],
  ['fewer agents', [machine('a', { working: 2 }), machine('b', { working: 1 })]],
  ['less other work', [machine('a', { average: 6 }), machine('b')]],
  ['a sign-in', [machine('a', { cores: 64 }, 'claude is not signed in'), machine('b')]],
  ['a free slot', [machine('a', { cores: 64, working: 2, maxWorking: 2 }), machine('b', { working: 9 })]],
  ['memory', [machine('a', { cores: 64, working: 1, freeMemoryMb: 100 }), machine('b')]],
  ['an answer', [{ name: 'a', obstacle: undefined, load: undefined }, machine('b')]],
])('the machine with %s is chosen', ([, candidates]) => {
  expect(chooseMachine(candidates)?.name).toBe('b');
});

test('a burst of dispatches is shared in proportion to the cores', () => {
  const candidates = [machine('small', { cores: 2 }), machine('large', { cores: 8 })];
  for (let count = 0; count < 20; count++) chooseMachine(candidates).load.working++;
  expect(candidates.map(({ load }) => load.working)).toEqual([4, 16]);
});

test('with no room, each reason is given once', () => {
  const full = ['a', 'b', 'c', 'd'].map((name) => machine(name, { working: 1, maxWorking: 1 }));
  const candidates = [machine('local', {}, 'claude is not installed'), ...full];
  expect(chooseMachine(candidates)).toBeUndefined();
  expect(explainNoRoom(candidates)).toBe(
    'local: claude is not installed. a, b and 2 more: it has as many working agents as `max_working` allows.',
  );
});
