// Commands that follow an agent go on through its moves.

import { expect } from '../../support/fixtures.ts';
import { move, test } from '../../support/moves.ts';

test.describe('@nightly', () => {
  test('`logs -f`, `conversation -f` and `wait` go on', async ({ roam, project, server: _ }) => {
    const agent = await project.run({ name: 'task', prompt: 'at-first' });
    const followers = ['logs', 'conversation'].map((command) => roam.follow([command, '-f', 'task']));
    const waiting = roam.follow(['wait', 'task', '--for', 'needs-input']);
    roam.cleanUps.push(() => [...followers, waiting].map(({ child }) => child.kill()));
    const print = async (words) => {
      for (const follower of followers) await expect.poll(() => follower.stdout.match(/at-\w+/g)).toEqual(words);
    };
    await print(['at-first']);
    await move(agent, 'server');
    await agent.ask('at-server');
    await print(['at-first', 'at-server']);
    await move(agent, 'local');
    await agent.ask('at-local');
    await print(['at-first', 'at-server', 'at-local']);

    await agent.send('[permission]');
    expect(await waiting.exit, waiting.stderr).toBe(0);
  });

  test('`send --wait` prints the reply to a message that moved with the agent', async ({
    roam,
    project,
    server: _,
  }) => {
    const agent = await project.run({ name: 'task' });
    for (const to of ['server', 'local']) {
      await agent.send('[hold never]');
      await agent.reaches('working');
      const sending = roam.follow(['send', 'task', '--wait', `[run echo on-${to}]`]);
      roam.cleanUps.push(() => sending.child.kill());
      await agent.becomes({ inbox: { waiting: 1 } });
      await move(agent, to, { now: true });
      await expect.poll(() => sending.child.exitCode, sending.stderr).toBe(0);
      expect(sending.stdout).toContain(`on-${to}`);
    }
  });
});
