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

/** An agent whose pull request is open. */
async function withPullRequest({ project, github, scripted }) {
  scripted.configure('pr_poll = "1s"');
  const agent = await project.run({ prompt: 'Greet the user\n[run echo hello > greeting.txt]' });
  await agent.commit();
  await agent.pullRequest();
  return { agent, pull: github.pulls[0] };
}

/** Agents named task0, task1 and so on, which have each pushed a commit. */
const pushedAgents = (project, count: number) =>
  Promise.all(Array.from({ length: count }, (_, index) => project.run({ name: `task${index}`, prompt: WORK })));

test('one task goes from repo add to merged and cleaned up, on the command line', async ({ roam, project, github }) => {
  await roam.ok(['repo', 'add', APP_URL]);
  const clone = new Checkout(roam, join(roam.home, 'repos/app'));
  const agent = await project.run({ repo: 'app', prompt: 'Greet the user\n[run echo hello > greeting.txt]' });
  expect(agent.session).toMatchObject({ readyForReview: true, pullRequests: [] });
  expect(await roam.ok(['diff', agent.id])).toContain('+hello');
  expect(await roam.refused(['pr', agent.id])).toContain('roam commit');
  await agent.cli('commit');
  expect(await roam.ok(['pr', agent.id])).toBe(`Opened pull request 1, into main.\n${link(1)}\n`);
  const [pull] = github.pulls;
  expect(pull).toMatchObject({ title: 'Greet the user', headRefName: agent.session.worktree.branch, isDraft: false });
  expect(await roam.ok(['pr', agent.id])).toContain('is open already, and ready to merge');

  const { session } = await agent.cli('merge');
  expect(session).toMatchObject({ merged: true, readyForReview: false, pullRequests: [{ status: 'merged' }] });
  expect([pull.method, project.remote.git('show', 'main:greeting.txt')]).toEqual(['SQUASH', 'hello']);
  expect((await roam.json(['rm', '--merged'])).removed).toMatchObject([
    { id: agent.id, cleanUp: { removed: true, rescue: null } },
  ]);
  expect([await roam.sessions(), await roam.api.get('/worktrees'), agent.tree.has()]).toEqual([[], [], false]);
  expect([clone.branches, clone.status]).toEqual([['main'], '']);
});

test('a pull request follows its checks, and is not merged while they fail', { tag: '@nightly' }, async ({
  roam,
  project,
  github,
  scripted,
}) => {
  const { agent, pull } = await withPullRequest({ project, github, scripted });
  pull.checks = [{ name: 'build' }];
  await pullsOf(roam, agent).toMatchObject([{ url: link(1), source: 'branch', status: 'waiting', checks: 'pending' }]);
  pull.checks = [{ name: 'build', conclusion: 'FAILURE' }];
  await pullsOf(roam, agent).toMatchObject([{ status: 'failing' }]);
  expect(await refusal(agent.merge())).toContain('is failing its checks');
});

test('fix gives the agent the conflicts and the failing checks of its pull request', { tag: '@nightly' }, async ({
  roam,
  project,
  github,
  scripted,
}) => {
  const { agent, pull } = await withPullRequest({ project, github, scripted });
  pull.checks = [
    { name: 'build', conclusion: 'SUCCESS' },
    { name: 'tests', conclusion: 'FAILURE', title: '2 failed\n\x1b[2J', detailsUrl: 'https://ci.test/1' },
    { context: 'coverage', state: 'ERROR', description: 'Too low' },
  ];
  project.pushElsewhere({ 'greeting.txt': 'hi\n' });
  await pullsOf(roam, agent).toMatchObject([{ status: 'failing', conflicts: true }]);
  await agent.fix();
  await scripted.hears(
    agent,
    /git merge origin\/main.*- greeting.txt.*pull\/1\. .*:\n- tests: 2 failed \S*2J https:\/\/ci.test\/1\n- coverage: Too low\n/s,
  );

  await agent.ask('[run git merge -X ours origin/main]');
  pull.checks = [{ name: 'tests', conclusion: 'SUCCESS' }];
  await agent.push();
  await agent.merge();
  expect(project.remote.git('show', 'main:greeting.txt')).toBe('hello');
});

test('a pull request that lacks the latest commits is not merged', { tag: '@nightly' }, async ({
  project,
  github,
  scripted,
}) => {
  const { agent } = await withPullRequest({ project, github, scripted });
  agent.tree.commit({ 'more.txt': 'more\n' });
  expect(await refusal(agent.merge())).toContain('lacks the latest commits');
});

test('a pull request that needs a review is merged only once it is approved', { tag: '@nightly' }, async ({
  project,
  github,
  scripted,
}) => {
  const { agent, pull } = await withPullRequest({ project, github, scripted });
  pull.reviewDecision = 'REVIEW_REQUIRED';
  expect(await refusal(agent.merge())).toContain('is waiting on review');
  expect(await refusal(agent.merge({ force: true }))).toContain('At least 1 approving review is required');
  pull.reviewDecision = 'APPROVED';
  expect((await agent.merge()).session.merged).toBe(true);
});

test("pull requests are found by branch, but not an older one or a fork's of the same name", {
  tag: '@nightly',
}, async ({ roam, project, github, scripted }) => {
  scripted.configure('pr_poll = "1s"');
  const old = { state: 'MERGED', closedAt: '2020-01-01T00:00:00Z', headRefOid: project.main.head };
  github.open({ ...old, headRefName: 'roam/task0' });
  const fork = project.remote.clone('fork');
  fork.git('branch', 'roam/task0');
  github.open({ fork, headRefName: 'roam/task0' });
  const agents = await pushedAgents(project, 4);
  const changes = [{}, { isDraft: true }, { reviewDecision: 'CHANGES_REQUESTED' }, {}];
  const pulls = changes.map((fields, index) => github.open({ headRefName: `roam/task${index}`, ...fields }));
  Object.assign(pulls[3], { state: 'CLOSED', closedAt: new Date().toISOString() });

  for (const [index, status] of ['ready', 'draft', 'failing', 'closed'].entries())
    await pullsOf(roam, agents[index]).toMatchObject([{ number: index + 3, status, source: 'branch' }]);
  expect(await refusal(agents[1].merge())).toContain('is a draft');
  expect(await roam.api.post('/worktrees/clear-merged')).toEqual({ removed: [], kept: [] });
});

test('one request asks GitHub about the branches of all sessions', { tag: '@nightly' }, async ({
  roam,
  project,
  github,
}) => {
  await pushedAgents(project, 3);
  github.requests.length = 0;
  await roam.api.post('/worktrees/clear-merged');
  expect(github.requests.map(({ variables }) => Object.values(variables))).toContainEqual(
    expect.arrayContaining(['roam/task0', 'roam/task1', 'roam/task2']),
  );
});

test('a pull request keeps its status through an outage and a restart, and is followed again afterwards', {
  tag: '@nightly',
}, async ({ roam, project, github, scripted }) => {
  const { agent, pull } = await withPullRequest({ project, github, scripted });
  await pullsOf(roam, agent).toMatchObject([{ status: 'ready' }]);
  github.outage = { status: 200, body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] } };
  await roam.restart();
  await agent.becomes({ warnings: [expect.stringContaining('limited the rate')], pullRequests: [{ status: 'ready' }] });

  github.outage = undefined;
  github.merge(pull);
  await agent.becomes({ warnings: [], merged: true, pullRequests: [{ status: 'merged' }] });
  await agent.stop();
  expect((await agent.remove()).cleanUp).toMatchObject({ removed: true, rescue: null });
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
    { url: link(99), status: 'unknown', detail: expect.stringContaining('not found') },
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
    const agent = await project.dispatch({ prompt: task, env });
    await agent.becomes({
      pullRequests: [{ url: link(5), status: 'unknown' }],
      warnings: [expect.stringContaining(problem)],
    });
    expect(await refusal(agent.pullRequest({ env }))).toContain(problem.split('. ')[0]);
    expect(await refusal(agent.merge({ env }))).toContain('--local');
    await agent.push({ env });
  }
  expect(github.pulls).toEqual([]);
});

test("an agent for a pull request works on that pull request's branch and base", { tag: '@nightly' }, async ({
  roam,
  project,
  github,
}) => {
  project.pushElsewhere({ 'release.txt': 'release\n' }, 'release');
  const theirs = project.pushElsewhere({ 'theirs.txt': 'theirs\n' }, 'theirs');
  github.open({ headRefName: 'theirs', baseRefName: 'release' });

  const agent = await project.run({ pr: 1 });
  expect([agent.tree.head, agent.session.worktree]).toMatchObject([theirs, { branch: 'theirs', base: 'release' }]);
  await pullsOf(roam, agent).toMatchObject([{ number: 1, source: 'branch' }]);
});

test("a fork's pull request changes no setting of the checkout, and its work is pushed to the fork", {
  tag: '@nightly',
}, async ({ project, github }) => {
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

  const guest = await project.run({ pr: 1, prompt: 'Touch it up [run echo more >> shared.txt]' });
  expect([guest.tree.head, guest.session.worktree.branch]).toEqual([fork.head, 'pr-1']);
  expect(guest.tree.has('secret.local')).toBe(false);
  expect(project.main.git('config', '--local', '--list')).toBe(settings);
  await guest.commit();
  expect((await guest.push()).summary).toBe('Pushed main to https://github.com/guest/app.git.');
  expect(fork.git('rev-parse', 'main')).toBe(guest.tree.head);
  expect((await guest.merge({ method: 'merge' })).session.merged).toBe(true);
});

test('a pull request that does not exist is refused', { tag: '@nightly' }, async ({ project, github: _ }) => {
  expect(await refusal(project.dispatch({ pr: 9 }))).toContain('has no pull request 9');
});
