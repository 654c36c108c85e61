import { expect, test } from 'vitest';
import { parseCommand } from './parse-command.ts';

test('a plain command runs directly', () => {
  expect(parseCommand(`claude "fix it (now)?" '$HOME'`)).toEqual({ command: ['claude', 'fix it (now)?', '$HOME'] });
});

test.each(['ls | wc', 'echo "$HOME"', 'A=1 env', 'vim ~/notes'])('%s goes to the shell', (line) => {
  expect(parseCommand(line)).toEqual({ shellLine: line });
});

test('an unclosed quote is reported', () => {
  expect(() => parseCommand('echo "oops')).toThrow('never closed');
});
