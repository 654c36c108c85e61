// Where the members of a team work. The rules of teams are tested in test/server.

import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

test('a member is launched the same way by a person and by a coordinator', { tag: '@nightly' }, async ({
  roam,
  scripted,
  project,
}) => {
  const { name: repo } = await roam.addRepo(project.main.path);
  const lead = await scripted.dispatch({ coordinator: true, name: 'lead', repo, prompt: 'Ship it' });
  expect(await scripted.hears(lead, 'Ship it')).toMatch(/^Ship it\n\nYou coordinate a team/);
  const fields = { repo, permissionMode: 'ask', prompt: 'Do a part' };
  const members = [await scripted.member(lead, fields), await roam.dispatch({ group: 'lead', ...fields })];

  const launches = [];
  for (const member of members) {
    const { worktree, conversation, ...session } = await member.reaches('completed');
    expect(session).toMatchObject({ group: 'lead', coordinator: lead.id, cwd: worktree.path });
    const [{ args, env }] = scripted.launches(member);
    const { ROAM_TOKEN, ROAM_SESSION, PWD, ...rest } = env;
    launches.push({ args: args.filter((word) => word !== conversation), env: rest });
    await scripted.hears(lead, `(${member.id}) has finished its turn. It said:\n| Done.`);
  }
  expect(launches[0]).toEqual(launches[1]);
  expect(await refusal(members[1].as(scripted.apiOf(lead)).stop())).toContain('what it started');
});

test("a member starts from its coordinator's base, whether that is local or on the remote", {
  tag: '@nightly',
}, async ({ scripted, project }) => {
  const pushed = project.pushElsewhere({ 'theirs.txt': '' }, 'release');
  project.main.git('switch', '-c', 'feature');
  const unpushed = project.main.commit({ 'mine.txt': '' });
  for (const [fields, base, commit] of [
    [{}, 'feature', unpushed],
    [{ base: 'origin/release' }, 'release', pushed],
  ]) {
    const lead = await project.run(fields);
    lead.tree.commit({ 'plan.txt': '' });
    const { worktree } = await (await scripted.member(lead, { cwd: lead.tree.path })).reaches('idle');
    expect(worktree.base).toBe(base);
    expect(project.main.git('rev-parse', worktree.branch)).toBe(commit);
  }
});
