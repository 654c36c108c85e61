import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../../scripts/programs.ts';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { APP_URL, test } from '../../support/github.ts';
import { Checkout } from '../../support/project.ts';

const link = (number: number) => `https://github.com/acme/app/pull/${number}`;
const WORK = '[run echo "$ROAM_SESSION" > "$ROAM_SESSION"; git add .; git commit -qm Work; git push -q origin HEAD]';

/** The pull requests as `ls` shows them. Listing does not ask GitHub. */
const pullsOf = (roam, { id }) => expect.poll(async () => (await roam.sessions(id))[0].pullRequests);

test('one task goes from repo add to merged and cleaned up', async ({ roam, project, github, scripted }) => {
  scripted.configure('pr_poll = "1s"');
  await roam.addRepo(APP_URL);
  const clone = new Checkout(roam, join(roam.home, 'repos/app'));
  const agent = await project.run({ repo: 'app', prompt: 'Greet the user\n[run echo hello > greeting.txt]' });
  expect(agent.session).toMatchObject({ readyForReview: true, pullRequests: [] });
  expect(await roam.ok(['diff', agent.id])).toContain('+hello');
  expect(await refusal(agent.pullRequest())).toContain('roam commit');
  await agent.commit();
  expect(await roam.ok(['pr', agent.id])).toBe(`Opened pull request 1, into main.\n${link(1)}\n`);
  const [pull] = github.pulls;
  expect(pull).toMatchObject({ title: 'Greet the user', headRefName: agent.session.worktree.branch, isDraft: false });

  pull.checks = [{ name: 'build' }];
  await pullsOf(roam, agent).toMatchObject([{ url: link(1), source: 'branch', status: 'waiting', checks: 'pending' }]);
  pull.checks = [
    { name: 'build', conclusion: 'SUCCESS' },
    { name: 'tests', conclusion: 'FAILURE', title: '2 failed\n\x1b[2J', detailsUrl: 'https://ci.test/1' },
    { context: 'coverage', state: 'ERROR', description: 'Too low' },
  ];
  await pullsOf(roam, agent).toMatchObject([{ status: 'failing' }]);
  expect(await refusal(agent.merge())).toContain('is failing its checks');
  project.pushElsewhere({ 'greeting.txt': 'hi\n' });
  await pullsOf(roam, agent).toMatchObject([{ status: 'failing', conflicts: true }]);
  await agent.fix();
  await expect
    .poll(() => scripted.prompts(agent)[1])
    .toMatch(
      /git merge origin\/main.*- greeting.txt.*pull\/1\. .*:\n- tests: 2 failed \S*2J https:\/\/ci.test\/1\n- coverage: Too low\n/s,
    );

  await agent.ask('[run git merge -X ours origin/main]');
  Object.assign(pull, { checks: [{ name: 'tests', conclusion: 'SUCCESS' }], reviewDecision: 'REVIEW_REQUIRED' });
  expect(await refusal(agent.merge())).toContain('lacks the latest commits');
  await agent.push();
  expect(await refusal(agent.merge())).toContain('is waiting on review');
  expect(await refusal(agent.merge({ force: true }))).toContain('At least 1 approving review is required');
  pull.reviewDecision = 'APPROVED';
  expect(await roam.ok(['pr', agent.id])).toContain('is open already, and ready to merge');

  const { session } = await agent.merge();
  expect(session).toMatchObject({ merged: true, readyForReview: false, pullRequests: [{ status: 'merged' }] });
  expect([pull.method, project.remote.git('show', 'main:greeting.txt')]).toEqual(['SQUASH', 'hello']);
  expect((await roam.json(['rm', '--merged'])).removed).toMatchObject([
    { id: agent.id, cleanUp: { removed: true, rescue: null } },
  ]);
  expect([await roam.sessions(), await roam.api.get('/worktrees'), agent.tree.has()]).toEqual([[], [], false]);
  expect([clone.branches, clone.status]).toEqual([['main'], '']);
});

test('pull requests are found by branch, and tracked in batches, through an outage', { tag: '@nightly' }, async ({
  roam,
  project,
  github,
  scripted,
}) => {
  scripted.configure('pr_poll = "1s"');
  const old = { state: 'MERGED', closedAt: '2020-01-01T00:00:00Z', headRefOid: project.main.head };
  github.open({ ...old, headRefName: 'roam/task0' });
  const fork = project.remote.clone('fork');
  fork.git('branch', 'roam/task0');
  github.open({ fork, headRefName: 'roam/task0' });
  const agents = await Promise.all([0, 1, 2, 3].map((index) => project.run({ name: `task${index}`, prompt: WORK })));
  const changes = [{}, { isDraft: true }, { reviewDecision: 'CHANGES_REQUESTED' }, {}];
  const pulls = changes.map((fields, index) => github.open({ headRefName: `roam/task${index}`, ...fields }));
  Object.assign(pulls[3], { state: 'CLOSED', closedAt: new Date().toISOString() });

  for (const [index, status] of ['ready', 'draft', 'failing', 'closed'].entries())
    await pullsOf(roam, agents[index]).toMatchObject([{ number: index + 3, status, source: 'branch' }]);
  expect(await refusal(agents[1].merge())).toContain('is a draft');
  github.requests.length = 0;
  expect(await roam.json(['rm', '--merged'])).toEqual({ removed: [], kept: [] });
  expect(github.requests.map(({ variables }) => Object.values(variables))).toContainEqual(
    expect.arrayContaining(agents.map((_, index) => `roam/task${index}`)),
  );

  github.outage = { status: 200, body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] } };
  await roam.restart();
  await agents[0].becomes({
    warnings: [expect.stringContaining('limited the rate')],
    pullRequests: [{ status: 'ready' }],
  });
  github.outage = undefined;
  github.merge(pulls[0]);
  await agents[0].becomes({ warnings: [], merged: true, pullRequests: [{ status: 'merged' }] });
  await agents[0].stop();
  expect((await agents[0].remove()).cleanUp).toMatchObject({ removed: true, rescue: null });
});

test('links in the output are tracked, but only on GitHub, and never merged', { tag: '@nightly' }, async ({
  roam,
  project,
  github,
}) => {
  project.pushElsewhere({ 'theirs.txt': 'theirs\n' }, 'theirs');
  github.open({ headRefName: 'theirs', title: '\x1b[2JTheirs' });
  github.open({
    state: 'MERGED',
    closedAt: '2020-01-01T00:00:00Z',
    headRefOid: project.main.head,
    headRefName: 'past',
  });
  roam.env.GH_ENTERPRISE_TOKEN = 'not-for-strangers';
  const output = [
    `\x1b]8;;${link(1)}\x07#1\x1b]8;;\x07`,
    `(${link(2)}).`,
    `${link(99)}/files`,
    `${link(12)}…`,
    'https://other.test/a/b/pull/7',
  ];
  roam.write('output', `${output.join('\n')}\n${'\n'.repeat(100)}`);

  const agent = await project.run({
    name: 'task',
    prompt: 'Work [run cat ~/output > /dev/tty; git commit -q --allow-empty -m Work]',
  });
  await pullsOf(roam, agent).toMatchObject([
    { url: link(1), source: 'link', status: 'ready' },
    { url: link(99), status: 'unknown', detail: expect.stringContaining('not there') },
    { number: 7, status: 'unknown', detail: expect.stringContaining('other.test') },
  ]);
  expect(new Set(github.requests.map(({ host }) => host))).toEqual(new Set(['api.github.com']));
  await agent.ask('[run git fetch; git switch theirs]');
  await pullsOf(roam, agent).toContainEqual(expect.objectContaining({ number: 1, source: 'branch' }));
  await agent.ask('[run git switch -]');
  expect((await agent.merge()).summary).toContain('Merged "task" into main, in');
  expect(github.pulls[0].state).toBe('OPEN');
});

test('without gh, or its sign-in, links are kept and the session says what is missing', { tag: '@nightly' }, async ({
  roam,
  project,
  github,
}) => {
  const bin = join(roam.folder, 'bin');
  mkdirSync(bin);
  for (const program of ['git', 'sh', 'cat']) symlinkSync(findProgram(program), join(bin, program));
  const task = `Work [run echo ${link(5)} > /dev/tty; cat ~/blank > /dev/tty; git commit -q --allow-empty -m Work]`;
  roam.write('blank', '\n'.repeat(100));
  const cases = [
    [{ PATH: bin }, 'There is no program "gh" on the PATH. Install it'],
    [{ GH_TOKEN: '' }, 'gh is not signed in to github.com. Run `gh auth login`'],
    [{ GH_TOKEN: 'revoked' }, 'gh is not signed in to github.com.'],
  ];
  for (const [env, problem] of cases) {
    const { id } = await roam.json(['run', task], { cwd: project.main.path, env });
    await roam.becomes(id, {
      pullRequests: [{ url: link(5), status: 'unknown' }],
      warnings: [expect.stringContaining(problem)],
    });
    expect(await roam.refused(['pr', id], { env })).toContain(problem.split('. ')[0]);
    expect(await roam.refused(['merge', id], { env })).toContain('--local');
    await roam.ok(['push', id], { env });
  }
  expect(github.pulls).toEqual([]);
});

test('--pr works on a pull request, from a branch or a fork', { tag: '@nightly' }, async ({
  roam,
  project,
  github,
}) => {
  project.pushElsewhere({ 'release.txt': 'release\n' }, 'release');
  const theirs = project.pushElsewhere({ 'theirs.txt': 'theirs\n' }, 'theirs');
  github.open({ headRefName: 'theirs', baseRefName: 'release' });
  const fork = project.remote.clone('fork');
  fork.git('config', '--global', `url.${fork.path}.insteadOf`, 'https://github.com/guest/app.git');
  fork.write({
    '.worktreeinclude': '*.local\n',
    '.gitmodules': '[submodule "x"]\npath = .\npath = sub\nurl = /elsewhere\n',
  });
  fork.sh('git add .; git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),sub"; git commit -m Guest');
  const settings = project.main.git('config', '--local', '--list');
  fork.git('switch', '--detach');
  github.open({ fork, headRefName: 'main' });
  project.main.write({ 'secret.local': 'secret\n' });

  const same = await project.run({ pr: 1 });
  expect([same.tree.head, same.session.worktree]).toMatchObject([theirs, { branch: 'theirs', base: 'release' }]);
  await pullsOf(roam, same).toMatchObject([{ number: 1, source: 'branch' }]);

  const guest = await project.run({ pr: 2, prompt: 'Touch it up [run echo more >> shared.txt]' });
  expect([guest.tree.head, guest.session.worktree.branch, guest.tree.has('secret.local')]).toEqual([
    fork.head,
    'pr-2',
    false,
  ]);
  expect(project.main.git('config', '--local', '--list')).toBe(settings);
  await guest.commit();
  expect((await guest.push()).summary).toBe('Pushed main to https://github.com/guest/app.git.');
  expect(fork.git('rev-parse', 'main')).toBe(guest.tree.head);
  expect((await guest.cli('merge', '--merge')).session.merged).toBe(true);
  expect(await refusal(project.dispatch({ pr: 9 }))).toContain('has no pull request 9');
});
