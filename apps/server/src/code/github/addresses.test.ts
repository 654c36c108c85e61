import { expect, test } from 'vitest';
import { findLinks, parseRemote, urlOf } from './addresses.ts';

test.each([
  'https://github.com/acme/my.app',
  'https://me:token@GitHub.com/acme/my.app.git/',
  'git@github.com:acme/my.app.git',
  'ssh://git@ssh.github.com:443/acme/my.app.git',
])('%s is parsed into host, owner and name', (url) => {
  expect(parseRemote(url)).toEqual({ host: 'github.com', owner: 'acme', name: 'my.app' });
});

test.each(['/srv/acme/app.git', '../acme/app', 'file:///acme/app', 'https://gitlab.test/group/acme/app'])(
  '%s is not a GitHub-style remote',
  (url) => {
    expect(parseRemote(url)).toBeUndefined();
  },
);

test('pull request links are found in prose, except truncated links and links to other pages', () => {
  const at = (rest: string) => `https://github.com/acme/app/pull/${rest}`;
  const text = `See [it](${at('1')}). ${at('2/files')}, ${at('3.')} ${at('45…')} ${at('67...')} ${at('new/branch')}`;
  expect(findLinks(text).map(urlOf)).toEqual(['1', '2', '3'].map(at));
});
