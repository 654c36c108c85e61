// What lists say about a shell: what runs in it, and its present folder.

import { dirname } from 'node:path';
import { expect, needs, test } from '../../support/fixtures.ts';

const names = async (roam, filter: string) => (await roam.sessions(filter)).map(({ name }) => name);

test("`ls` shows a shell's command and folder, and an idle shell is not working", async ({ roam }) => {
  await roam.shell('term');
  await roam.start('script', 'while :; do sleep 1; done');
  const folder = dirname(roam.write('my app/file', ''));
  await roam.session('term').keys('cd "my app"', 'Enter');
  await roam.becomes('term', { state: 'running', cwd: roam.folder, shell: { command: null, cwd: folder } });
  expect(await roam.ok(['ls'])).toMatch(/term +running \(at prompt\) .*\/my app /);
  expect(await names(roam, 's:working')).toEqual(['script']);

  await roam.session('term').keys('sleep 600', 'Enter');
  await roam.becomes('term', { shell: { command: ['sleep', '600'], cwd: folder } });
  expect(await roam.ok(['ls', 's:working'])).toMatch(/term +running .*\/my app +sleep 600\n.*script/);
  await roam.session('term').keys('C-c');
  await roam.becomes('term', { shell: { command: null } });
});

for (const command of [['bash', '--norc'], ['zsh', '-f'], ['fish', '--no-config'], ['dash']]) {
  test(`${command[0]} is followed through pipelines, nested shells and exec`, { tag: '@nightly' }, async ({ roam }) => {
    needs(command[0]);
    await roam.start('term', ['sh', '-c', `exec ${command.join(' ')}`]);
    await roam.becomes('term', { shell: { command: null } });
    const steps = [
      [['env true | sleep 601', 'Enter'], { command: ['sleep', '601'] }],
      [['C-z'], { command: null }],
      [['true | sleep 604', 'Enter'], { command: ['sleep', '604'] }],
      [['C-c'], { command: null }],
      [['echo $(sleep 605)', 'Enter'], { command: ['sleep', '605'] }],
      [['C-c'], { command: null }],
      [['sh -c "cd /; exec sleep 602"', 'Enter'], { command: ['sleep', '602'], cwd: roam.folder }],
      [['C-c'], { command: null }],
      [['sh -c "cd /usr; exec sh"', 'Enter'], { command: null, cwd: '/usr' }],
      [['exec sleep 603', 'Enter'], { command: ['sleep', '603'] }],
    ];
    for (const [keys, shell] of steps) {
      await roam.session('term').keys(...keys);
      await roam.becomes('term', { shell });
    }
  });
}

test('a helper process does not make a shell at its prompt look busy', { tag: '@nightly' }, async ({ roam }) => {
  await roam.shell('term');
  await roam.session('term').keys('exec 3> >(exec cat); cd /', 'Enter');
  await roam.becomes('term', { shell: { command: null, cwd: '/' } });
});
