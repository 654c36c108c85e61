// The doctor, pruning, the log, metrics and completions.

import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bearer } from '../../support/api.ts';
import { expect, needs } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

async function examine(roam) {
  const { code, stdout } = await roam.run(['doctor', '--json']);
  const findings = JSON.parse(stdout);
  expect(code).toBe(findings.some(({ status }) => status === 'failure') ? 1 : 0);
  expect(findings.filter(({ status, remedy }) => status !== 'ok' && !remedy)).toEqual([]);
  return Object.fromEntries(findings.map(({ check, status, text }) => [check, `${status}: ${text}`]));
}

const saying = (patterns) =>
  Object.fromEntries(Object.entries(patterns).map(([check, pattern]) => [check, expect.stringMatching(pattern)]));

test('the doctor finds each fault, with a remedy, and starts nothing', async ({ roam, scripted, project }) => {
  // A stand-in for GitHub's side of gh, whose clock is what the file says. No real agent is on this PATH.
  const gh = roam.write('bin/gh', '#!/bin/sh\ncat "$HOME/github-says"', 0o755);
  const git = execFileSync('sh', ['-c', 'command -v git'], { env: roam.env, encoding: 'utf8' }).trim();
  roam.write('bin/git', `#!/bin/sh\nPATH=${roam.env.PATH} exec ${git} "$@"`, 0o755);
  roam.write('bin/cat', '#!/bin/sh\nexec /bin/cat "$@"', 0o755);
  roam.write('.profile', `PATH=${dirname(gh)}`);
  scripted.configure('', scripted.profile('keyed', 'signed_in = { files = [".key"] }'));
  await roam.ok(['repo', 'add', project.main.path]);
  await roam.ok(['down']);
  roam.write('.key', '');
  roam.write('github-says', `Date: ${new Date().toUTCString()}\n`);
  expect(await examine(roam)).toMatchObject(
    saying({
      ...{
        Node: /^ok/,
        roam: /^ok/,
        'native modules': /^ok/,
        settings: /^ok/,
        database: /^ok/,
        clock: /^ok/,
        gh: /^ok/,
      },
      ...{ 'agent scripted': /^ok: Version 2.0.0/, 'agent keyed': /^ok.*signed in/, 'agent codex': /^warning.*PATH/ },
      ...{ git: /^ok.*test@example.com/, 'repo app': /^ok: It can push/, service: /not running/, disk: /are free/ },
    }),
  );
  expect(project.remote.branches).toEqual(['main']);

  project.main.git(
    'config',
    'core.sshCommand',
    '[ "$SSH_AUTH_SOCK" = forwarded ] || echo "Permission denied (publickey)." >&2; false',
  );
  project.main.git('remote', 'set-url', 'origin', 'git@example.test:app.git');
  roam.env.SSH_AUTH_SOCK = 'forwarded';
  roam.write('.gitconfig', '');
  roam.write('github-says', `Date: ${new Date(Date.now() + 3_600_000).toUTCString()}\n`);
  scripted.configure('', scripted.profile('keyed', 'signed_in = { env = ["NO_SUCH_KEY"] }'));
  chmodSync(roam.home, 0o755);
  expect(await examine(roam)).toMatchObject(
    saying({
      ...{ 'repo app': /^warning.*publickey/, git: /^warning.*no name/, clock: /^failure: It is 3\d{3} s/ },
      ...{ 'agent keyed': /^warning.*not signed in/, permissions: /^failure: Other users/ },
    }),
  );

  const aside = dirname(roam.write('aside/lone-agent', '#!/bin/sh\n', 0o755));
  scripted.configure('', '[agents.aside]\ncommand = ["lone-agent"]');
  const { stdout } = await roam.run(['doctor'], { env: { PATH: `${aside}:${roam.env.PATH}` } });
  expect(stdout).toContain(`add ${aside} to PATH`);

  roam.write('state/config.toml', 'prot = 1');
  roam.write('state/roam.db', 'x'.repeat(5000));
  expect(await examine(roam)).toMatchObject(saying({ settings: /^failure.*prot/, database: /^failure.*damaged/ }));
  expect(await roam.refused(['status'])).toContain('not running');
});

test('pruning takes the oldest ended sessions, and none that is pinned or has unsaved work', async ({
  roam,
  scripted,
  project,
}) => {
  const unsaved = await project.stopped('unsaved');
  unsaved.tree.write({ 'work.txt': 'hours of it' });
  const clean = await project.stopped('clean');
  for (const name of ['pinned', 'first', 'second']) {
    await roam.start(name, 'head -c 560000 /dev/urandom | base64');
    await roam.ended(name);
  }
  await roam.ok(['pin', 'pinned']);
  await roam.start('running', ['cat']);
  const names = async () => (await roam.json(['ls'])).map(({ name }) => name);
  expect(await roam.refused(['prune'])).toContain('an age or a size');
  expect(await roam.ok(['prune', '--older-than', '1h'])).toContain('No ended session');

  const planned = await roam.json(['prune', '--max-size-mb', '2', '--dry-run']);
  expect(await names()).toHaveLength(6);
  const expected = { removed: [{ name: 'clean' }, { name: 'first' }], kept: [{ name: 'unsaved' }, { name: 'pinned' }] };
  expect(planned).toMatchObject(expected);
  expect(await roam.json(['prune', '--max-size-mb', '2'])).toMatchObject(expected);
  expect([clean.tree.has(), unsaved.tree.has('work.txt')]).toEqual([false, true]);

  scripted.configure('prune.max_size_mb = 1');
  expect(await roam.json(['prune']), 'the settings spare what has just ended').toMatchObject({ removed: [] });
  scripted.configure('prune.older_than = "1ms"');
  await roam.ok(['restart']);
  await expect.poll(names).toEqual(['unsaved', 'pinned', 'running']);
});

test('pruning removes nothing for a size that it cannot reach, and names the cause', async ({ roam, scripted }) => {
  await roam.start('small', 'echo done');
  await roam.ended('small');
  await roam.start('large', 'head -c 1500000 /dev/urandom | base64; echo END; cat');
  await roam.shows('large', 'END');
  expect(await roam.ok(['prune', '--max-size-mb', '1'])).toMatch(/^Nothing is removed.*"large".*has not ended/);
  await roam.ok(['stop', 'large']);
  await roam.ok(['pin', 'large']);
  expect(await roam.json(['prune', '--max-size-mb', '1'])).toEqual({
    removed: [],
    kept: [],
    overSize: expect.stringContaining('It is pinned'),
  });

  scripted.configure('prune.max_size_mb = 1');
  await roam.ok(['restart']);
  await expect.poll(() => roam.ok(['status'])).toContain('"large"');
  const byAge = await roam.json(['prune', '--max-size-mb', '1', '--older-than', '1ms']);
  expect(byAge.removed).toMatchObject([{ name: 'small' }]);
});

test('the log is lines of JSON, and keeps five files at most', async ({ roam }) => {
  await roam.ok(['up']);
  for (const number of [1, 2, 3, 4]) writeFileSync(join(roam.home, `server.log.${number}`), `${number}`);
  appendFileSync(join(roam.home, 'server.log'), `"${'x'.repeat(10 * 2 ** 20)}"\n`);
  const { id } = await roam.start('brief', 'exit 3');
  await roam.ended(id);
  expect(roam.log()).toMatchObject([
    { level: 'info', msg: 'session made', session: id, time: expect.stringMatching(/^\d{4}-.*Z$/) },
    { msg: 'session ended', exitCode: 3 },
  ]);
  expect([roam.log('server.log.1')[0].msg, roam.log('server.log.4')]).toEqual(['listening', [3]]);
  expect(readdirSync(roam.home).filter((name) => name.startsWith('server.log'))).toHaveLength(5);
});

test('metrics need a credential, and their own opens nothing else', async ({ roam, scripted }) => {
  const token = 'a'.repeat(40);
  scripted.configure(`metrics_token = "${token}"`);
  await (await scripted.dispatch({ prompt: 'Ask [permission]' })).reaches('needs-input');
  const device = await roam.device();
  await (await device.socket('/events')).frame('sessions');
  const scraper = bearer(roam, device.url, token);
  for (const wrong of [undefined, token.slice(1)])
    expect((await bearer(roam, device.url, wrong).request('GET', '/metrics')).status).toBe(401);
  expect((await scraper.request('GET', '/sessions')).status).toBe(401);
  expect((await scraper.text('GET', '/metrics')).split('\n')).toEqual(
    expect.arrayContaining([
      'roam_sessions{state="needs-input"} 1',
      'roam_sessions{state="failed"} 0',
      'roam_sockets_open 1',
      'roam_http_responses_total{code="401"} 3',
    ]),
  );
});

const SHELLS = {
  bash: [['bash', '--norc', '--noprofile'], 'eval "$(roam completions bash)"'],
  zsh: [['zsh', '-f'], 'autoload compinit; compinit -u; eval "$(roam completions zsh)"'],
  fish: [['fish', '--no-config'], 'set -g fish_autosuggestion_enabled 0; roam completions fish | source'],
};

for (const [shell, [command, setUp]] of Object.entries(SHELLS)) {
  test(`${shell} completes commands, flags and names, which stay text`, async ({ roam }) => {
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
      ['roam proc ru\t', 'roam proc run'],
    ]) {
      terminal.type(keys);
      await terminal.shows(shown);
    }
    expect(readdirSync(roam.folder)).not.toContain('ran');
  });
}
