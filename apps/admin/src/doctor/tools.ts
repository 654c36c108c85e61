// Checks of git and gh. They run in the login shell's environment, as a dispatch from a browser does.

import { existsSync } from 'node:fs';
import { parseVersion } from '@roam/server/agents/version-warnings';
import { Git } from '@roam/server/host/git/git';
import type { RepoRecord } from '@roam/server/platform/database/records/code';
import { type CheckResult, failure, ok, runQuietly, TIMEOUT_MS, type Variables, warning } from './finding.ts';

const GIT_VERSION = { major: 2, minor: 38 };

export async function checkGit(env: Variables): Promise<CheckResult> {
  const version = parseVersion((await runQuietly(['git', '--version'], env)).stdout);
  const [major = 0, minor = 0] = version?.split('.').map(Number) ?? [];
  if (major < GIT_VERSION.major || (major === GIT_VERSION.major && minor < GIT_VERSION.minor))
    return failure(
      version ? `Version ${version} is too old.` : 'It is not installed.',
      `Install git ${GIT_VERSION.major}.${GIT_VERSION.minor} or later.`,
    );
  const { stdout, exitCode } = await runQuietly(
    ['git', '-c', 'user.useConfigOnly=true', 'var', 'GIT_AUTHOR_IDENT'],
    env,
  );
  if (exitCode === 0) return ok(`Version ${version} commits as ${stdout.replace(/>.*/, '>')}.`);
  return warning(
    'It has no name or email address to commit with.',
    'Run `git config --global user.name NAME`, and the same for `user.email`.',
  );
}

export async function checkGh(env: Variables): Promise<CheckResult> {
  const { code, exitCode } = await runQuietly(['gh', 'auth', 'status'], env);
  if (exitCode === 0) return ok('It is signed in.');
  return code === 'ENOENT'
    ? warning(
        'It is not installed, so roam cannot track pull requests.',
        'Install it from cli.github.com, and run `gh auth login`.',
      )
    : warning('It is not signed in, or cannot reach GitHub.', 'Run `gh auth login`.');
}

/** Tries a dry-run push without any forwarded SSH agent, because that agent goes away when the user's laptop does. */
export async function checkPush({ path }: RepoRecord, login: Variables): Promise<CheckResult> {
  if (!existsSync(path)) return warning(`${path} is gone.`, 'Move it back, or use `roam repo rm`.');
  const git = new Git(path, login);
  const remotes = await git.lines(['remote']);
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  if (!remote || !(await git.commitOf('HEAD'))) return ok('It has no remote, or nothing to push.');
  const push = ['push', '--dry-run', '--no-verify', '--', remote, 'HEAD:refs/heads/roam-doctor'];
  const { code, stderr } = await git.attempt(push, { quietMs: TIMEOUT_MS });
  if (code === 0) return ok(`It can push to ${remote} while you are away.`);
  const reason = (stderr.split('\n').find((line) => line.trim()) ?? 'It did not answer.')
    .replace(/\/\/[^/@\s]+@/, '//')
    .trim();
  return warning(
    `It cannot push to ${remote} while you are away: ${reason}`,
    'Give this machine its own SSH key, or use an https:// remote and `gh auth setup-git`.',
  );
}
