import { expect, test } from 'vitest';
import { commandWords } from './parse-command.ts';

test('a plain command runs directly', () => {
  expect(commandWords(`claude "fix it (now)?" '$HOME'`)).toEqual({ command: ['claude', 'fix it (now)?', '$HOME'] });
});

test.each(['ls | wc', 'echo "$HOME"', 'A=1 env', 'vim ~/notes'])('%s goes to the shell', (line) => {
  expect(commandWords(line)).toEqual({ shellLine: line });
});

test('an unclosed quote is reported', () => {
  expect(() => commandWords('echo "oops')).toThrow('never closed');
});
