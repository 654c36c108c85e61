import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import { type Home, TOOLS_VARIABLE } from '@roam/home/home';
import { VERSION } from '@roam/home/version';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { join as shellJoin } from 'shlex';
import { loginEnvironment } from '../host/login-shell.ts';
import type { OnError } from '../platform/log.ts';

function writeScript(path: string, lines: string): void {
  writeFileSync(`${path}.new`, `#!/bin/sh\n${lines}\n`, { mode: 0o700 });
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) rmSync(path, { recursive: true });
  renameSync(`${path}.new`, path);
}

/**
 * Writes the two scripts by which agents call roam: the hook, and the MCP server. A running agent remembers their paths
 * across upgrades, so each server points them at its own build. The hook prints nothing and never fails.
 */
export function writeAgentScripts(home: Home, inBundle: (name: string) => string, onError: OnError): void {
  const node = (program: string) => shellJoin([process.execPath, inBundle(program)]);
  try {
    writeScript(home.hook, `NODE_OPTIONS= ${node('hook.cjs')} "$@" >/dev/null 2>&1\nexit 0`);
    writeScript(home.mcp, `NODE_OPTIONS= ${TOOLS_VARIABLE}=1 exec ${node('roam.js')} mcp "$@"`);
  } catch (error) {
    onError(error);
  }
}

/** Installs the extension that gives Gemini CLI roam's hooks and tools, and returns its folder. No existing setting is changed. */
export async function installExtension({ name, hooks, env }: Profile, home: Home): Promise<string> {
  const extension = findAdapter({ hooks })?.extension;
  if (!extension) {
    throw new RoamError(
      'refused',
      `"${name}" needs nothing installed.`,
      'Only Gemini CLI needs an install step: `roam profiles install gemini`.',
    );
  }
  const folder = extension.folder({ ...(await loginEnvironment()), ...env });
  try {
    for (const [path, content] of Object.entries(extension.files(VERSION, home.mcp))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), `${JSON.stringify(content, null, 2)}\n`);
    }
  } catch (error) {
    throw new RoamError(
      'refused',
      `${folder} could not be written (${errorMessage(error)}).`,
      'Make it writable, and try again.',
    );
  }
  return folder;
}
