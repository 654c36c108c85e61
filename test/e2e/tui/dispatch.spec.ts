// What the terminal dashboard's input dispatches, and when it dispatches nothing.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { alt, ctrl, hides, KEYS, names, openDashboard, SMALL, selected } from '../../support/terminal-dashboard.ts';

/** Dispatches the text, and returns the model and permission flags that its agent started with. */
async function dispatchedFlags(scripted, terminal, text: string): Promise<string> {
  const before = scripted.launches().length;
  terminal.type(`${text}\r`);
  await expect.poll(() => scripted.launches()).toHaveLength(before + 1);
  return scripted
    .launches()
    .at(-1)
    .args.join(' ')
    .replace(/--new \S+/, '')
    .trim();
}

test('each agent keeps its own model and permission mode, and runs with what the form showed', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  scripted.configure('', scripted.profile('other'));
  const terminal = await openDashboard(roam, SMALL);
  terminal.type(`${alt('m')}\tbig-one\tn`);
  await terminal.shows(
    /Agent +scripted\n Model +big-one\n Permissions +Never ask\n.*Default.*\n.*Ask first.*\n ❯ Never ask/,
  );
  terminal.type('\r');
  await terminal.shows(/scripted · big-one · by state[\s\S]*scripted · big-one · Never ask/);
  expect(await dispatchedFlags(scripted, terminal, 'First task')).toBe('--model big-one --yolo');

  terminal.type('@other Second task');
  await terminal.shows('Enter dispatches other in ~');
  await hides(terminal, /big-one|Never ask/);
  expect(await dispatchedFlags(scripted, terminal, '')).toBe('');

  terminal.type(`@other Third task${alt('m')}small-one\ta`);
  await terminal.shows(/Options for other, which the task names\n Model +small-one\n Permissions +Ask first/);
  expect(await dispatchedFlags(scripted, terminal, '\r')).toBe('--model small-one --permission-mode manual');

  await terminal.hangUp();
  const next = roam.inTerminal(['agents'], { cols: 50, rows: 16 });
  await next.shows('scripted · big-one · Never ask');
  next.type(`${alt('m')}\t${ctrl('u')}dropped${KEYS.escape}`);
  expect(await dispatchedFlags(scripted, next, 'Fourth task')).toBe('--model big-one --yolo');
  next.type(`${alt('m')}${KEYS.down.repeat(20)}`);
  await next.shows(/Agent +other\n Model +small-one\n Permissions +Ask first/);
  expect(await dispatchedFlags(scripted, next, '\rFifth task')).toBe('--model small-one --permission-mode manual');
});

test('an agent that is not installed is marked', { tag: '@nightly' }, async ({ roam, scripted }) => {
  scripted.configure('', '[agents.absent]\ncommand = ["no-such-agent"]\n');
  const terminal = await openDashboard(roam, SMALL);
  terminal.type('@abs');
  await terminal.shows(/@absent +agent +not installed/);
  terminal.type('\tFix it');
  await terminal.shows('absent is not installed');
  terminal.type(`${KEYS.escape}${alt('m')}a`);
  await terminal.shows(/❯ absent +not installed/);
});

test("the marks follow the terminal's PATH, which a dispatch gets", { tag: '@nightly' }, async ({ roam, scripted }) => {
  scripted.configure('', '[agents.mine]\ncommand = ["my-agent"]\n');
  roam.write('own/my-agent', '#!/bin/sh\ncat', 0o755);
  await roam.up();
  for (const padding of ['', ':/no/such/folder'.repeat(2000)]) {
    const env = { PATH: `${roam.folder}/own:${roam.env.PATH}${padding}` };
    const terminal = await openDashboard(roam, { ...SMALL, env });
    terminal.type('@min');
    await terminal.shows(/@mine +agent$/m);
    terminal.type('\tFix the build\r');
    await terminal.shows('Dispatched');
  }
});

test("a session's exact name offers that session, and dispatches only on request", { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const named = await scripted.ready({ name: 'fix-login' });
  await scripted.ready({ name: 'fix-login-page' });
  const terminal = await openDashboard(roam, SMALL);
  await selected(terminal, 'fix-login-page');
  terminal.type('fix-login');
  await terminal.shows('Enter attaches to it · Alt+Enter dispatches instead');
  await selected(terminal, 'fix-login');
  terminal.type('\r');
  await named.becomes({ clients: 1 });
  terminal.type(KEYS.detach);
  await terminal.shows('Describe a task for a new agent');
  await selected(terminal, 'fix-login');
  expect(await names(roam)).toHaveLength(2);

  terminal.type(`fix-login${KEYS.altEnter}`);
  await expect.poll(() => names(roam)).toHaveLength(3);
});

test('after a filter, the peek and its shell line go to the session that was found', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  for (const name of ['wanted', 'peeked']) {
    roam.write(`${name}/file`, '');
    await scripted.ready({ name, group: name, cwd: name });
  }
  const terminal = await openDashboard(roam, SMALL);
  await selected(terminal, 'peeked');
  terminal.type(' ');
  await terminal.shows(/peeked +Idle · /);
  terminal.type(`${KEYS.escape}g:wanted\t!pwd\r`);
  await terminal.shows(`${roam.folder}/wanted\n Exit code 0`);
  terminal.type(`${ctrl('f')}g:peeked\t!pwd\r`);
  await terminal.shows(`${roam.folder}/peeked\n Exit code 0`);
});
