import { expect, test } from 'vitest';
import { remoteIdentity } from './work-text.ts';

test.each([
  ['https://github.com/Owner/App.git', 'git@github.com:owner/app'],
  ['https://user:secret@git.example.com/team/app/', 'ssh://git@GIT.example.com:2222/team/app.git'],
  ['ssh://git@ssh.github.com:443/owner/app.git', 'https://www.github.com/owner/app'],
  ['/srv/git/app.git', 'file:///srv/git/app.git/'],
])('%s is the same repository as %s', (one, other) => {
  expect(remoteIdentity(one)).toBe(remoteIdentity(other));
});

test.each([
  ['https://github.com/owner/app', 'https://github.com/fork/app'],
  ['https://github.com/owner/app', 'https://gitlab.com/owner/app'],
  ['https://git.example.com/team/App', 'https://git.example.com/team/app'],
  ['git@example.com:a/b/app', 'git@example.com:b/app'],
])('%s is not the same repository as %s', (one, other) => {
  expect(remoteIdentity(one)).not.toBe(remoteIdentity(other));
});
