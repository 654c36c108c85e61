// Turns git's error output into errors that have a cause and a remedy.

import { type ErrorCode, RoamError } from '@roam/protocol/errors';
import { withoutSecrets } from '@roam/protocol/work-text';
import type { ProgramResult } from './program.ts';

const MAX_QUOTED_LINES = 20;
const MAX_LINE_LENGTH = 300;

const PROGRESS = /^(remote: )?(Enumerating|Counting|Compressing|Receiving|Resolving|Writing|Total|Delta|Cloning into) /;

/** The first entry whose pattern matches git's error output supplies the code, the cause and the remedy. */
const KNOWN_FAILURES: [pattern: RegExp, code: ErrorCode, cause: string, remedy: string][] = [
  [
    /Host key verification failed/,
    'needs-credentials',
    "this machine does not trust the remote's SSH host key",
    "Run `ssh` to that host once on the server's machine, and check the key that it shows.",
  ],
  [
    /Permission denied \(|Permission denied, please|Too many authentication failures/,
    'needs-credentials',
    'the remote needs credentials, and no SSH key was accepted',
    "Give the remote this machine's public key, or load a key with `ssh-add`. roam cannot ask for a passphrase.",
  ],
  [
    /could not read (Username|Password)|unable to get password|Authentication failed|returned error: 40[13]|Permission to .* denied/,
    'needs-credentials',
    'the remote needs credentials that git does not have',
    "On the server's machine, run `gh auth login` and `gh auth setup-git`, or set up another credential helper.",
  ],
  [
    /Repository not found|repository '.*' not found|does not appear to be a git repository/i,
    'git-failed',
    'the remote repository does not exist, or these credentials cannot see it',
    'Check its URL, and that you have access.',
  ],
  [
    /Please tell me who you are|unable to auto-detect email|empty ident name/,
    'git-failed',
    'git has no name and email for you',
    "Set user.name and user.email with `git config --global`, on the server's machine.",
  ],
  [
    /\[rejected\].*\((non-fast-forward|fetch first)/,
    'git-failed',
    "the remote's branch has commits that this one lacks",
    'Pull them in first. If the branch was rebased, use `roam push --force`.',
  ],
  [
    /\[rejected\].*\((stale info|remote ref updated)/,
    'git-failed',
    'someone else has pushed to that branch',
    'Pull their commits in first.',
  ],
];

/** `action` completes the sentence "Could not …". The error's details quote the end of git's output. */
export function gitFailure(action: string, { stdout, stderr, silentMs }: ProgramResult): RoamError {
  const output = withoutSecrets(`${stdout.slice(-MAX_QUOTED_LINES * MAX_LINE_LENGTH)}\n${stderr}`)
    .split(/[\r\n]+/)
    .map((line) => line.trimEnd().replaceAll('\t', '  ').slice(0, MAX_LINE_LENGTH))
    .filter((line) => line && !line.startsWith('hint:') && !PROGRESS.test(line))
    .slice(-MAX_QUOTED_LINES);
  if (silentMs !== undefined) {
    const cause = `Could not ${action}: git was silent for ${silentMs / 1000} s, and was stopped.`;
    return new RoamError(
      'timed-out',
      cause,
      'Check the network, and that no credential helper is waiting for input.',
      output,
    );
  }
  const [, code = 'git-failed', cause, remedy = 'Fix what git reports, and try again.'] =
    KNOWN_FAILURES.find(([pattern]) => pattern.test(stderr)) ?? [];
  return new RoamError(code, `Could not ${action}${cause ? `: ${cause}` : ''}.`, remedy, output);
}

/** Formats an error as one line, for a warning about a step that failed without stopping the rest. Rethrows other errors. */
export function formatAsWarning(error: unknown): string {
  if (!(error instanceof RoamError)) throw error;
  const isExplained = error.code !== 'git-failed' || !error.details;
  const gitMessage = error.details?.find((line) => line.startsWith('fatal:')) ?? error.details?.at(-1);
  return isExplained ? `${error.message} ${error.remedy}` : `${error.message} (${gitMessage})`;
}
