// config.toml and .worktreeinclude, as people save them.

import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

test('a config with a byte-order mark, CRLF, ~ and non-ASCII folders works', async ({ roam, scripted }) => {
  roam.write('Mes outils/エージェント', `#!/bin/sh\nexec '${scripted.command.join("' '")}' "$@"\n`, 0o755);
  const lines = [
    'default_agent = "mine"  # préféré',
    '[agents.mine]',
    'command = ["~/Mes outils/エージェント"]',
    "env = { CONFIG = '~/réglages', KEPT = 'a~/b' }",
  ];
  roam.write('state/config.toml', `\ufeff${lines.join('\r\n')}`);
  await (await scripted.dispatch({ prompt: 'Begin' })).reaches('completed');
  expect(scripted.launches()[0].env).toMatchObject({ CONFIG: join(roam.folder, 'réglages'), KEPT: 'a~/b' });
});

test('a config that cannot work is refused with the key or the line', { tag: '@nightly' }, async ({ roam }) => {
  for (const [content, cause] of [
    ['idle-stop = "1h"', /idle-stop.*idle_stop/s],
    ['[prune]\nolder = "30d"', /prune.*older/],
    ['[agents.mine]\ncommand = ["x"]\nmodle = "y"', /agents\.mine.*modle/],
    ['[teams]\nmax_members = 3\nport = 1', /teams.*port/],
    ['# ok\ndefault_agent = “codex”', /line 2/],
    ['metrics_token = "short"', /metrics_token.*20 or more/],
    [Buffer.from('default_agent = "café"', 'latin1'), /not UTF-8/],
  ]) {
    roam.write('state/config.toml', content);
    expect(await roam.refused(['up'])).toMatch(cause);
  }
});

test('.worktreeinclude takes non-ASCII folders and stray spaces, and names a line that is no pattern', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const files = { 'clés privées/a.local': '1', '設定/b.local': '2', 'c.local': '3' };
  project.main.write({
    ...files,
    '.worktreeinclude': '\ufeffclés privées/  \r\n\r\n設定/*.local\r\n~/.npmrc\r\n/c.local',
  });
  const { stdout } = await roam.run(['run', '--json'], { cwd: project.main.path });
  const { worktree, warnings } = JSON.parse(stdout);
  for (const [name, content] of Object.entries(files))
    expect(project.main.sh(`cat '${worktree.path}/${name}'`)).toBe(content);
  expect(warnings[0]).toContain('"~/.npmrc" in .worktreeinclude matches nothing');
});
