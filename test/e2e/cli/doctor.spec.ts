import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect } from '../../support/fixtures.ts';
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

test('doctor finds each fault, gives a remedy, and starts no server', { tag: '@nightly' }, async ({
  roam,
  scripted,
  project,
}) => {
  // A stand-in for gh, which reports the time in a file as GitHub's time. No real agent CLI is on this PATH.
  const gh = roam.write('bin/gh', '#!/bin/sh\ncat "$HOME/github-says"', 0o755);
  const git = execFileSync('sh', ['-c', 'command -v git'], { env: roam.env, encoding: 'utf8' }).trim();
  roam.write('bin/git', `#!/bin/sh\nPATH=${roam.env.PATH} exec ${git} "$@"`, 0o755);
  roam.write('bin/cat', '#!/bin/sh\nexec /bin/cat "$@"', 0o755);
  roam.write('.profile', `PATH=${dirname(gh)}`);
  scripted.configure('', scripted.profile('keyed', 'signed_in = { files = [".key"] }'));
  await roam.addRepo(project.main.path);
  await roam.down();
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
      ...{ 'agent scripted': /^ok: Version 2.0.0/, 'agent keyed': /^ok.*signed in/ },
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
