import { existsSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { accountVariables } from '@roam/home/detach';
import { requireDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { parseVariables } from '@roam/home/platform/interface';
import { UMASK_VARIABLE } from '@roam/home/umask';
import { spawnProgram } from './programs/spawn.ts';

type Variables = Record<string, string>;

const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** Shell start-up files that take longer than this are most likely waiting for input. */
const STARTUP_TIMEOUT_MS = 8000;

/** Shell start-up files may print anything, so the variables are printed between two of these markers. */
const MARKER = '=roam-environment=';
/** The login shell may be fish or csh, so sh is asked for the umask. */
const PRINT_UMASK = `/bin/sh -c 'printf "${UMASK_VARIABLE}=%s\\0" "$(umask)"'`;
const PRINT_VARIABLES = `printf %s '${MARKER}'; ${PRINT_UMASK}; /usr/bin/env -0; printf %s '${MARKER}'`;

function passwordEntry(): { username?: string; shell?: string | null } {
  try {
    return userInfo();
  } catch {
    // A container often runs under a user id that is not in the password database.
    return {};
  }
}

/**
 * Returns the variables that `login` or `sshd` would give a shell. No other variable of the server's reaches a session.
 */
export function accountEnvironment(): Variables & { HOME: string; SHELL: string } {
  const { username, shell } = passwordEntry();
  const variables = accountVariables();
  return {
    ...(username && { USER: username, LOGNAME: username }),
    ...variables,
    HOME: homedir(),
    SHELL: [variables.SHELL, shell].find((path) => path && existsSync(path)) ?? '/bin/sh',
    PATH: SYSTEM_PATH,
  };
}

/**
 * Returns the environment after the login shell's start-up files have run. It is never cached, so that an edit to those
 * files applies at once. An interactive shell is tried first, because most people set PATH there. If that hangs (`exec
 * tmux`), a non-interactive shell is used.
 */
export async function loginEnvironment(): Promise<Variables> {
  const account = accountEnvironment();
  return (
    (await readShellEnvironment(account, ['-i', '-l'])) ?? (await readShellEnvironment(account, ['-l'])) ?? account
  );
}

function readShellEnvironment(
  account: ReturnType<typeof accountEnvironment>,
  flags: string[],
): Promise<Variables | undefined> {
  requireDescriptorsFor('program');
  return new Promise((resolve) => {
    const env = { ...account, TERM: 'xterm-256color' };
    const shell = spawnProgram(account.SHELL, [...flags, '-c', PRINT_VARIABLES], env, {
      cwd: existsSync(account.HOME) ? account.HOME : '/',
      // `detached` gives the interactive shell its own process session, so it cannot take over the terminal of `roam
      // serve`.
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
      buffer: false,
    });
    const finish = (variables?: Variables) => {
      clearTimeout(timer);
      shell.stdout.destroy();
      resolve(variables);
    };
    // This is a system timer and not the server's clock, because a hung shell must be killed even after the clock stops.
    const timer = setTimeout(() => {
      if (shell.pid && shell.exitCode === null && shell.signalCode === null) process.kill(-shell.pid, 'SIGKILL');
      finish();
    }, STARTUP_TIMEOUT_MS);

    let output = '';
    shell.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      const [, listing, after] = output.split(MARKER);
      if (listing !== undefined && after !== undefined) finish(parseVariables(listing.split('\0')));
    });
    void shell.then(() => finish());
  });
}
