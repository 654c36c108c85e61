import { SESSION_VARIABLE } from '@roam/home/home';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';

/** Returns the program that opens a URL, or undefined if the user is not at this machine's screen. */
function findOpener({ BROWSER, SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY } = process.env): string | undefined {
  if (BROWSER) return BROWSER;
  if (process.platform === 'darwin') return SSH_CONNECTION ? undefined : 'open';
  return DISPLAY || WAYLAND_DISPLAY ? 'xdg-open' : undefined;
}

export function openCommand(program: Command): void {
  addJsonCommand(program, 'open <id>', "open a session's page in a browser, or print its URL").action(
    async (id: string, flags: JsonFlag) => {
      const { api, login } = connect();
      const session = await api('GET /sessions/:id', { params: { id } });
      const url = login ? `${login.url}/s/${session.id}` : session.url;
      printResult(flags, { url }, url);

      const opener = findOpener();
      if (!opener || flags.json) return;
      const { spawn } = await import('node:child_process');
      // Remove ROAM_SESSION, so that stopping the session that this command runs in does not kill the browser.
      const env = { ...process.env, [SESSION_VARIABLE]: undefined };
      spawn(opener, [url], { env, detached: true, stdio: 'ignore' })
        .on('error', () => warn(`${opener} could not be run.`, 'Open the URL yourself, or set BROWSER to a program.'))
        .unref();
    },
  );
}
