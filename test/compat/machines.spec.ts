// A hub of this version works with a machine that runs a release, and names what that release lacks.

import { expect, needs } from '../support/fixtures.ts';
import { test } from '../support/machines.ts';
import { CURRENT_PROGRAM, forEachRelease } from './releases.ts';

forEachRelease((release) => {
  function createReleased(fleet) {
    const machine = Object.assign(fleet.create(), { program: release.program });
    machine.scripted.keepToRelease();
    return machine;
  }

  for (const how of ['url', 'ssh'] as const) {
    test(`as a machine that is reached by ${how}, before and after its upgrade`, async ({ roam, project, fleet }) => {
      if (how === 'ssh') needs('sshd', 'ssh');
      const box = await fleet.add('box', how, createReleased(fleet));
      expect(await roam.ok(['machine', 'ls'])).toContain(
        `"box" runs roam ${release.version}, which lacks: share links`,
      );
      const inProject = { cwd: project.main.path };
      expect(await roam.refused(['run', '--on', 'box', 'A task'], inProject)).toContain('roam repo add --on box');
      await roam.ok(['repo', 'add', '--on', 'box', `file://${project.remote.path}`]);
      const agent = await roam.runAgent(['--on', 'box', '--name', 'task', '[permission]'], inProject);
      await agent.reaches('needs-input');
      await agent.answer('approve');
      await agent.ask('[run echo one > a.txt]');
      expect(await agent.changes()).toMatchObject({ files: [{ path: 'a.txt' }] });
      await agent.commit({ message: 'Add a' });
      for (const list of [
        ['ls'],
        ['repo', 'ls'],
        ['worktrees'],
        ['profiles', '--on', 'box'],
        ['trash'],
        ['proc', 'ls'],
      ])
        expect((await roam.run(list)).stderr, list.join(' ')).toBe('');
      const terminal = roam.inTerminal(['attach', 'task']);
      await terminal.shows('>');
      terminal.type('typed');
      await agent.shows('> typed');

      const lacks = `"box" runs roam ${release.version}, which lacks this`;
      expect(await roam.refused(['turns', 'task'])).toContain(`${lacks}: list an agent's turns`);
      expect(await roam.refused(['share', 'task'])).toContain(`${lacks}: share links`);
      expect(await roam.refused(['rm', 'task', '--purge'])).toContain(`${lacks}: the option "purge"`);
      expect(await roam.refused(['move', 'task', 'local'])).toContain(lacks);
      expect((await roam.run(['search', 'one'])).stderr).toContain(lacks);

      await box.down();
      box.program = CURRENT_PROGRAM;
      await box.up();
      await fleet.becomes('box', { reachable: true, lacks: [] });
      const guest = await roam.guest(agent.id, 'Sam', { history: true });
      expect(await roam.session(agent.id).as(guest).screen()).toContain('> typed');
    });
  }

  test('as a hub, it is refused by name', async ({ roam, fleet }) => {
    const old = createReleased(fleet);
    expect(await roam.refused(['join', `${(await old.status()).url}/join#secret`, '--name', 'laptop'])).toContain(
      'cannot be a hub',
    );
  });
});
