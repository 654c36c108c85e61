// A shell that runs only its own built-in commands starts no process that would show it.

import { needs, test } from '../../support/fixtures.ts';

const LOOP = 'while :; do :; done';

for (const [command, lines] of [
  [
    ['bash', '--norc'],
    [LOOP, 'read line'],
  ],
  [
    ['zsh', '-f'],
    [LOOP, 'read line'],
  ],
  [['fish', '--no-config'], ['while true; end']],
  [['dash'], [LOOP]],
]) {
  test(`${command[0]} is not at its prompt while it runs built-in commands`, { tag: '@nightly' }, async ({ roam }) => {
    needs(command[0]);
    await roam.start('term', command);
    await roam.session('term').keys('cd /usr', 'Enter');
    await roam.becomes('term', { shell: { command: null, cwd: '/usr' } });
    for (const line of lines) {
      await roam.session('term').keys(line, 'Enter');
      await roam.becomes('term', { shell: { command } });
      await roam.session('term').keys('C-c');
      await roam.becomes('term', { shell: { command: null } });
    }
  });
}
