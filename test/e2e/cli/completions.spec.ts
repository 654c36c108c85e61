import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, needs } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

const SHELLS = {
  bash: [['bash', '--norc', '--noprofile'], 'eval "$(roam completions bash)"'],
  zsh: [['zsh', '-f'], 'autoload compinit; compinit -u; eval "$(roam completions zsh)"'],
  fish: [['fish', '--no-config'], 'set -g fish_autosuggestion_enabled 0; roam completions fish | source'],
};

for (const [shell, [command, setUp]] of Object.entries(SHELLS)) {
  test(`${shell} completes commands, flags and names, and never runs a name as code`, { tag: '@nightly' }, async ({
    roam,
  }) => {
    needs(shell);
    await roam.start('my $(touch ran) job', ['cat']);
    const folder = dirname(roam.write('bin/roam', `#!/bin/sh\nexec ${roam.shellCommand} "$@"`, 0o755));
    const terminal = roam.terminal(command, {
      env: { PATH: `${folder}:${roam.env.PATH}`, LANG: 'C.UTF-8' },
      cols: 200,
      rows: 90,
    });
    terminal.type(`${setUp}; echo set''up\r`);
    await terminal.shows('setup');
    for (const [keys, shown] of [
      ['roam sho\t', 'roam show'],
      ['--j\t', 'show --json'],
      ['my\t', /--json .*touch.*job/],
      ['\r', '"name": "my $(touch ran) job"'],
      ['roam ls s:wor\t', 'roam ls s:working'],
      ['\r', /WHAT/],
      ['roam proc ru\t', 'roam proc run'],
    ]) {
      terminal.type(keys);
      await terminal.shows(shown);
    }
    expect(readdirSync(roam.folder)).not.toContain('ran');
  });
}

test('completion knows several ids, filters and states', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('lint', ['cat'], { group: 'checks' });
  const complete = async (line: string) => (await roam.ok(['complete', '--', ...line.split(' ')])).trim();
  expect(await complete('ev')).toBe('events');
  expect(await complete('stop other li')).toBe('lint');
  expect(await complete('events g:c')).toBe('g:checks');
  expect(await complete('wait lint --for idle,com')).toBe('idle,completed');
  expect(await complete('send lint --fi')).toBe('--file');
  expect(await complete('send lint --file li')).toBe('');
});
