import { expect, test } from 'vitest';
import { isAgentCommand } from './agent-command.ts';
import { allProfiles } from './profiles.ts';

const profiles = allProfiles({
  mine: { command: ['python3', '/opt/bot.py'], app: 'bot' },
  silent: { command: ['bash'] },
});

test.each([
  ['claude --resume', true],
  ['/usr/bin/node --no-warnings /lib/bundle/gemini.js', true],
  ['node /usr/local/bin/codex resume', true],
  ['/usr/bin/python3 ./bot.py -c', true],
  ['python3', false],
  ['node server.js', false],
  ['man claude', false],
  ['bash', false],
])('%s is an agent: %s', (line, expected) => {
  expect(isAgentCommand(line.split(' '), profiles)).toBe(expected);
});
