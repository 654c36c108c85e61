import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { accountVariables } from '@roam/home/detach';
import { requireDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { parseVariables } from '@roam/home/platform/interface';
import { readUmask, runWithUmask, UMASK_VARIABLE } from '@roam/home/umask';

type Variables = Record<string, string>;

const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** Start-up files that take longer than this are most likely waiting for something. */
const STARTUP_MS = 8000;

/** Start-up files may print anything, so the variables come between two of these. */
const FENCE = '=roam-environment=';
/** The login shell may be fish or csh, so sh is asked for the umask. */
const PRINT_UMASK = `/bin/sh -c 'printf "${UMASK_VARIABLE}=%s\\0" "$(umask)"'`;
const PRINT_VARIABLES = `printf %s '${FENCE}'; ${PRINT_UMASK}; /usr/bin/env -0; printf %s '${FENCE}'`;

function passwordEntry(): { username?: string; shell?: string | null } {
  try {
    return userInfo();
  } catch {
    // Containers often run under a number that has no entry.
    return {};
  }
}

/** What `login` or `sshd` would hand to a shell. Nothing else of the server's own environment reaches a session. */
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
 * The environment after the login shell's start-up files, read afresh so that an edit counts at once. Most people set
 * PATH in the interactive files; if those never return (`exec tmux`), the others have to do.
 */
export async function loginEnvironment(): Promise<Variables> {
  const account = accountEnvironment();
  return (await askShell(account, ['-i', '-l'])) ?? (await askShell(account, ['-l'])) ?? account;
}

function askShell(account: ReturnType<typeof accountEnvironment>, flags: string[]): Promise<Variables | undefined> {
  requireDescriptorsFor('program');
  return new Promise((resolve) => {
    const shell = runWithUmask(readUmask({}), () =>
      spawn(account.SHELL, [...flags, '-c', PRINT_VARIABLES], {
        env: { ...account, TERM: 'xterm-256color' },
        cwd: existsSync(account.HOME) ? account.HOME : '/',
        // With a session of its own, an interactive shell cannot seize the terminal of `roam serve`.
        detached: true,
        stdio: ['ignore', 'pipe', 'ignore'],
      }),
    );
    const settle = (variables?: Variables) => {
      clearTimeout(timer);
      shell.stdout.destroy();
      resolve(variables);
    };
    const timer = setTimeout(() => {
      if (shell.pid && shell.exitCode === null && shell.signalCode === null) process.kill(-shell.pid, 'SIGKILL');
      settle();
    }, STARTUP_MS);

    let output = '';
    shell.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      const [, listing, after] = output.split(FENCE);
      if (listing !== undefined && after !== undefined) settle(parseVariables(listing.split('\0')));
    });
    shell.on('error', () => settle()).on('close', () => settle());
  });
}
