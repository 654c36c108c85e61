import { expect, test } from 'vitest';
import { changeOptions, combineOptions } from './dispatch-options.ts';

const stored = (options) => JSON.parse(JSON.stringify(options));

test('a model, a subagent and arguments go only to the agent that they were chosen for', () => {
  const own = { model: 'large', subagent: 'critic', args: ['-v'] };
  const options = stored(changeOptions({}, 'codex', { ...own, group: 'docs' }, 'claude'));
  expect(combineOptions(options, { agent: 'codex' }, 'claude')).toEqual({ agent: 'codex', group: 'docs', ...own });
  expect(combineOptions(options, {}, 'claude')).toEqual({ agent: 'claude', group: 'docs' });
});

test('a model that was stored without its agent stays with the agent that was chosen then', () => {
  const options = stored(changeOptions({ model: 'opus' }, 'claude', { agent: 'codex' }, 'claude'));
  expect(combineOptions(options, {}, 'claude')).toEqual({ agent: 'codex' });
  expect(combineOptions(options, { agent: 'claude' }, 'claude').model).toBe('opus');
  expect(combineOptions({ model: 'opus' }, { agent: 'codex' }, 'claude')).toEqual({ agent: 'codex' });
});

test("a model does not pass to another agent when the server's default changes", () => {
  const options = stored(changeOptions({}, 'claude', { model: 'opus' }, 'claude'));
  expect(combineOptions(options, {}, 'codex')).toEqual({ agent: 'codex' });
});

test('an option that is cleared stays cleared', () => {
  const options = stored(changeOptions({ model: 'opus' }, 'claude', { model: undefined }, 'claude'));
  expect(combineOptions(options, {}, 'claude')).toEqual({ agent: 'claude' });
});
