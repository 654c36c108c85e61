import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { geminiExtension } from '@roam/agents/hook-setup';
import type { Profile } from '@roam/agents/profile';
import type { Home } from '@roam/home/home';
import { VERSION } from '@roam/home/version';
import { messageOf, RoamError } from '@roam/protocol/errors';
import { commandLine } from '@roam/protocol/session-view';
import { loginEnvironment } from '../sessions/login-shell.ts';

/** Running agents know only this path, so each server points it at its own build. It is silent and never fails. */
export function writeHookScript(home: Home, hookProgram: string): void {
  const script = `#!/bin/sh\nNODE_OPTIONS= ${commandLine([process.execPath, hookProgram])} "$@" >/dev/null 2>&1\nexit 0\n`;
  writeFileSync(`${home.hook}.new`, script, { mode: 0o700 });
  renameSync(`${home.hook}.new`, home.hook);
}

/** Returns the extension's folder. No file of the user's own is touched. */
export async function installExtension({ name, hooks, env }: Profile): Promise<string> {
  if (hooks !== 'gemini') {
    throw new RoamError(
      'refused',
      `"${name}" needs nothing installed.`,
      'Only Gemini CLI does: `roam profiles install gemini`.',
    );
  }
  const { GEMINI_CLI_HOME, HOME = '' } = { ...(await loginEnvironment()), ...env };
  const folder = join(GEMINI_CLI_HOME || HOME, '.gemini/extensions/roam');
  try {
    for (const [path, content] of Object.entries(geminiExtension(VERSION))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), `${JSON.stringify(content, null, 2)}\n`);
    }
  } catch (error) {
    throw new RoamError(
      'refused',
      `${folder} could not be written (${messageOf(error)}).`,
      'Make it writable, and try again.',
    );
  }
  return folder;
}
