import { expect, test } from '../../support/fixtures.ts';
import { attachOverSlowLink, everShows } from '../../support/slow-typing.ts';

test('on a slow link, keys show before their echo, and the shell gets only what was typed', async ({ roam, other }) => {
  await roam.shell('work');
  const { link, terminal } = await attachOverSlowLink(roam, other, 'work');
  await terminal.shows('ready$');
  terminal.type('echo');
  await terminal.shows('ready$ echo');

  link.drop('down');
  const predicted = everShows(terminal, 'ready$ echo 한 one two');
  terminal.type(' 한 twp\x7fo\x1b[D\x1b[D\x1b[Done ');
  await predicted;
  link.cut();
  terminal.type('\r');
  await terminal.shows(/^ready\$ echo 한 one two\n한 one two\nready\$$/);
  expect(await roam.session('work').logs()).toBe('ready$ echo 한 one two\n한 one two\nready$\n');
});

test('a password is never drawn', { tag: '@nightly' }, async ({ roam, other }) => {
  await roam.shell('work');
  const { terminal } = await attachOverSlowLink(roam, other, 'work');
  await terminal.shows('ready$');
  terminal.type('read');
  await terminal.shows('ready$ read');
  terminal.type(` -s -p "Who? " x; echo \${#x} long\r`);
  await terminal.shows(/^Who\?$/m);
  for (const key of 'ZQZQZQ') terminal.type(key);
  terminal.type('\r');
  await terminal.shows('6 long');
  expect(terminal.received).not.toMatch(/[ZQ]/);
});
