import { expect, test } from 'vitest';
import { withoutCommands } from './without-commands.ts';

test.each([
  ['The session has ended; `roam respawn` starts it again.', 'The session has ended.'],
  [
    'There is a draft. Send or clear it, or `roam mail release` sends it anyway.',
    'There is a draft. Send or clear it.',
  ],
  ['Did you mean "app"? `roam repo add` adds one.', 'Did you mean "app"?'],
  ['Leave out --pr.', ''],
  ['Put them aside with `git stash --include-untracked`.', 'Put them aside with `git stash --include-untracked`.'],
  ["Run `roam pair` on the server's machine.", "Run `roam pair` on the server's machine."],
])('the owner reads %j as %j', (text, shown) => {
  expect(withoutCommands(text)).toBe(shown);
});

test.each([
  ["Check your connection. Run `roam up` on the server's machine.", 'Check your connection.'],
  ['Try again, or run `git gc`.', 'Try again.'],
  ['The details are in server.log, in ROAM_HOME.', ''],
])('a guest reads %j as %j', (text, shown) => {
  expect(withoutCommands(text, 'guest')).toBe(shown);
});
