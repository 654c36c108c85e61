// An error has a second wording for the web app, wherever its first names a field, a flag or a command.

import { expect, test } from '../support/in-process/server.ts';

test.for([
  [{ size: { cols: 1, rows: 20 } }, /^The terminal's width must be/],
  [{ model: 'two words' }, /^The model must be one word/],
  [{ cron: 'x'.repeat(201) }, /^The cron schedule must be at most 200 characters\.$/],
  [{ pr: 0 }, /^The pull request's number must be more than 0\.$/],
  [{ permissionMode: 'any', args: [1] }, /^The permission mode is .*\. The agent's own arguments /],
  [{ worktree: false, base: 'main' }, /^A base, a branch or a pull request needs a worktree/],
])('the dispatch %j is refused in the words of a form', async ([fields, cause], { server }) => {
  await expect(server.dispatch('A task', fields)).rejects.toMatchObject({
    web: { message: expect.stringMatching(cause) },
  });
});
