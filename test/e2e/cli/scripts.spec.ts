// What scripts use: `--wait`, several sessions at once, `events`, `ls --counts`, and errors as JSON.

import { expect } from '../../support/fixtures.ts';
import { waitFor } from '../../support/roam.ts';
import { test } from '../../support/scripted.ts';

const NIGHTLY = { tag: '@nightly' };
const names = (sessions) => sessions.map(({ name }) => name);
const jsonLines = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

test('`run --wait` prints only the reply, and tells a person how to attach', async ({ roam, scripted: _ }) => {
  expect(await roam.run(['run', '--wait', '--name', 'my task', '[run printf "one\\ntwo"]'])).toEqual({
    code: 0,
    stdout: 'one\ntwo\n',
    stderr: `roam: Started "my task". Attach with: roam attach 'my task'\n`,
  });
});

test('`run` still prints only the id, and with `--json` only JSON', NIGHTLY, async ({ roam, scripted: _ }) => {
  const { stdout, stderr } = await roam.run(['run', 'Fix the build']);
  expect(stdout).toBe(`${(await roam.show('fix-build')).id}\n`);
  expect(stderr).toContain('roam attach fix-build');
  const unnamed = await roam.run(['run']);
  expect(unnamed.stderr).toContain(`roam attach ${unnamed.stdout}`);
  const quiet = await roam.run(['run', '--json', '--wait', 'Another task']);
  expect(JSON.parse(quiet.stdout)).toMatchObject({ reply: 'Done.', outcome: 'completed' });
  expect(jsonLines(quiet.stderr)).toEqual([{ warning: { message: expect.stringContaining('This agent shares') } }]);
});

test('`run --wait` fails with its turn, or if the agent cannot start', NIGHTLY, async ({ roam, scripted }) => {
  const { code, stdout, stderr } = await roam.run(['run', '--wait', '--json', '[error It broke]']);
  expect([code, JSON.parse(stdout).outcome, JSON.parse(stderr).error.code]).toEqual([1, 'failed', 'turn-failed']);
  scripted.configure('', '[agents.broken]\ncommand = ["sh", "-c", "exit 3"]');
  const broken = await roam.run(['run', '--wait', '--agent', 'broken', 'A task']);
  expect(broken).toMatchObject({ code: 1, stderr: expect.stringContaining('exited with code 3') });
});

test('`--timeout` gives up on a reply, and loses nothing', NIGHTLY, async ({ roam, scripted }) => {
  const first = await roam.run(['run', '--wait', '--timeout', '100ms', '--json', '--name', 'slow', '[hold go]']);
  expect([first.code, first.stdout, JSON.parse(first.stderr).error.code]).toEqual([1, '', 'timed-out']);
  const agent = roam.session((await roam.session('slow').reaches('working')).id);
  expect(await roam.refused(['send', 'slow', '--wait', '--timeout', '1s', 'Next'])).toContain('roam mail cancel');
  roam.write('go', '');
  await scripted.hears(agent, 'Next');
  expect(await roam.ok(['send', 'slo', '--wait', '--timeout', '5m', 'And more'])).toBe('Done.\n');
});

test('`stop` and `rm` act on each of several sessions, even if one fails', NIGHTLY, async ({ roam }) => {
  for (const name of ['one', 'two', 'three', 'live']) await roam.start(name, ['cat']);
  expect(await roam.ok(['stop', 'one', 'two', 'one'])).toBe('"one" was stopped.\n"two" was stopped.\n');
  expect(await roam.ok(['stop', 'three'])).toBe('"three" was stopped.\n');

  const { code, stdout, stderr } = await roam.run(['rm', '--json', 'one', 'nobody', 'live', 'three', 'liv']);
  expect([code, names(JSON.parse(stdout))]).toEqual([1, ['one', 'three']]);
  expect(JSON.parse(stderr).error.details).toEqual([
    expect.stringContaining('"nobody"'),
    expect.stringContaining('"live" is still running'),
  ]);
  expect((await roam.run(['rm', '--force', 'liv', 'two'])).stderr).toContain('give its full name');
  expect(names(await roam.sessions())).toEqual(['live']);
});

test('`stop` and `rm` take a filter, but never mistake a name for one', NIGHTLY, async ({ roam }) => {
  for (const name of ['a', 'b']) await roam.start(`lint-${name}`, ['cat'], { group: 'red team' });
  await roam.start('g:odd', ['cat']);
  await roam.start('other', ['cat'], { group: 'odd' });
  expect(names(await roam.json(['stop', 'g:Red Team', 'lint-b']))).toEqual(['lint-b']);
  expect(await roam.json(['stop', 'g:odd'])).toMatchObject({ name: 'g:odd' });
  expect(await roam.refused(['rm', '--force', 'int'])).toContain('No session');
  expect(await roam.refused(['rm', 's:stoped'])).toContain('Did you mean "stopped"?');
  expect(await roam.ok(['rm', 's:stopped'])).toBe('Removed "lint-b".\nRemoved "g:odd".\n');
  expect([await roam.ok(['rm', 's:stopped']), await roam.json(['stop', 'a:nobody'])]).toEqual([
    'No session matches.\n',
    [],
  ]);
  expect(await roam.sessions()).toMatchObject([{ state: 'running' }, { state: 'running' }]);
});

test('a filter leaves out the session that runs the command', NIGHTLY, async ({ roam }) => {
  await roam.start('job', ['cat']);
  await roam.start('caller', `${roam.shellCommand} stop s:working; echo survived; cat`);
  await roam.shows('caller', '"job" was stopped.\nsurvived');
});

test('`wait` waits for all sessions, or with `--any` for the first', NIGHTLY, async ({ roam }) => {
  for (const name of ['left', 'right']) await roam.start(name, waitFor(name), { group: 'pair' });
  const all = roam.follow(['wait', 'g:pair', '--for', 'completed']);
  const any = roam.follow(['wait', '--any', '--json', 'left', 'right', '--for', 'completed']);
  roam.write('right', '');
  expect([await any.exit, JSON.parse(any.stdout).name]).toEqual([0, 'right']);
  const late = await roam.refused(['wait', 'left', 'right', '--for', 'completed', '--timeout', '100ms']);
  expect(late).toContain('roam: "left" is running, not completed.');
  await roam.restart();
  expect(all.child.exitCode).toBeNull();
  roam.write('left', '');
  expect([await all.exit, all.stdout]).toEqual([0, 'left: completed\nright: completed\n']);
  expect(await roam.ok(['wait', 'left', '--for', 'completed'])).toBe('completed\n');
});

test('`wait` fails once it can no longer succeed', NIGHTLY, async ({ roam }) => {
  await roam.start('broken', 'exit 3', { group: 'jobs' });
  await roam.start('slow', waitFor('go'), { group: 'jobs' });
  const wait = (...words: string[]) => ['wait', ...words, '--for', 'completed'];
  expect(await roam.refused(wait('slow', 'broken'))).toContain('"broken" exited with code 3');
  expect(await roam.refused(wait('slow', 'nobody'))).toContain('"nobody"');
  expect(await roam.refused(wait('g:jbos', 's:working'))).toContain('No session matches');
  expect(await roam.json(wait('g:jobs', 's:blocked'))).toEqual([]);

  const any = roam.follow(wait('--any', 'g:jobs'));
  await roam.session('slow').stop();
  expect([await any.exit, any.stderr]).toEqual([1, expect.stringMatching(/"broken" exited.*\n.*"slow" was stopped/)]);
});

test('`events` prints each change that its filter covers, across a restart', NIGHTLY, async ({ roam }) => {
  await roam.start('job', waitFor('go'), { group: 'ci' });
  await roam.start('other', ['cat']);
  const [group, running] = [roam.follow(['events', 'g:ci']), roam.follow(['events', 's:running', 'job'])];
  const steps = ({ stdout }) => [
    ...new Set(jsonLines(stdout).map(({ type, name, state }) => `${type} ${name} ${state}`)),
  ];
  for (const follower of [group, running]) {
    roam.cleanUps.push(() => follower.child.kill() && follower.exit);
    await expect.poll(() => steps(follower)).toEqual(['session job running']);
  }
  await roam.restart();
  roam.write('go', '');
  await expect.poll(() => steps(running)).toEqual(['session job running', 'session-unmatched job completed']);
  await expect
    .poll(() => jsonLines(group.stdout).find(({ state }) => state === 'completed'))
    .toMatchObject({ previousState: 'running', session: { exitCode: 0 } });
  await roam.session('job').remove();
  await expect
    .poll(() => steps(group))
    .toEqual(['session job running', 'session job completed', 'session-removed job null']);
});

test(
  '`ls --counts` prints one line that agrees with the filters, and starts no server',
  NIGHTLY,
  async ({ roam, scripted }) => {
    expect([await roam.ok(['ls', '--counts']), await roam.isUp()]).toEqual(['no server\n', false]);
    await roam.shell('idle-shell');
    expect(await roam.ok(['ls', '--counts'])).toBe('\n');
    await roam.start('program', ['cat']);
    await (await scripted.dispatch({ name: 'busy', prompt: '[hold never]' })).reaches('working');
    await (await scripted.dispatch({ prompt: '[permission]' })).reaches('needs-input');
    expect(await roam.ok(['ls', '--counts'])).toBe('1 needs input · 2 working\n');
    expect(names(await roam.json(['ls', 'S:Working']))).toEqual(['program', 'busy']);
    expect(await roam.json(['ls', '--counts', 'a:SCRIPTED'])).toEqual({
      ...{ needsInput: 1, review: 0, working: 1, failed: 0 },
      total: 2,
    });
  },
);

test('with `--json`, every error is JSON on standard error', NIGHTLY, async ({ roam }) => {
  await roam.start('job', ['cat']);
  const cases = [
    ['show nobody --json', 1, 'unknown-session'],
    ['run --json --file missing Look', 1, 'not-found'],
    ['events --json s:nothing', 1, 'bad-request'],
    ['notifications test --json', 1, 'not-ready'],
    ['trash restore nothing --json', 1, 'unknown-trash'],
    ['show --json', 2, 'wrong-usage'],
    ['shwo job --json', 2, 'wrong-usage'],
    ['--json ls', 2, 'wrong-usage'],
    ['proc --json', 2, 'wrong-usage'],
    ['ls --bogus --json', 2, 'wrong-usage'],
    ['wait job --for nothing --json', 2, 'wrong-usage'],
    ['send job --json --timeout 1s Hello', 2, 'wrong-usage'],
    ['run --json --wait', 2, 'wrong-usage'],
  ];
  for (const [line, exitCode, code] of cases) {
    const result = await roam.run(line.split(' '));
    const text = expect.stringMatching(/\w/);
    expect([result.code, JSON.parse(result.stderr)], line).toEqual([
      exitCode,
      { error: { code, message: text, remedy: text } },
    ]);
  }
  // Here `--json` belongs to the program.
  expect(await roam.refused(['new', '-d', 'no-such-program', '--json'])).toContain('no-such-program');
});

for (const command of ['events', 'logs -f quiet']) {
  test(`\`${command} | head -1\` ends, though nothing more is printed`, NIGHTLY, async ({ roam }) => {
    test.skip(process.platform !== 'linux', "needs GNU's tail");
    await roam.start('quiet', 'seq 100; cat');
    await roam.shows('quiet', '100');
    const terminal = roam.terminal([
      'bash',
      '-c',
      `${roam.shellCommand} ${command} | head -1; echo "code $PIPESTATUS"`,
    ]);
    await terminal.shows(/\ncode 0$/);
  });
}
