import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { matches, type Profile } from '@roam/agents/profile/schema';
import { filesOnPath } from '../host/holders/launch-checks.ts';
import { runBriefly } from '../host/programs/spawn.ts';
import { readEndOfFile } from '../platform/read-end.ts';
import { withProfileVariables } from './agent-launch.ts';

type Variables = Record<string, string>;

const CHECK_TIMEOUT_MS = 20_000;

export function isInstalled({ command: [program = ''], env }: Profile, loginEnv: Variables): boolean {
  // A relative path is looked up in the folder of each dispatch, so it may well be there.
  const isRelative = program.includes('/') && !isAbsolute(program);
  return isRelative || filesOnPath(program, withProfileVariables(loginEnv, env ?? {}).PATH).length > 0;
}

/** `env` must include the profile's own variables. A profile that names no way to check counts as signed in. */
export async function isSignedIn(profile: Profile, env: Variables): Promise<boolean> {
  const { signed_in: checks } = profile;
  if (
    !checks ||
    findAdapter(profile)?.hasSavedSignIn?.({ env, readFile: readEndOfFile }) ||
    checks.env?.some((name) => env[name]) ||
    checks.files?.some((name) => existsSync(join(env.HOME ?? '', name)))
  )
    return true;
  if (!checks.args) return false;
  const [program = '', ...args] = [...profile.command, ...checks.args];
  const { exitCode, stdout } = await runBriefly(program, args, env, { cwd: env.HOME, timeout: CHECK_TIMEOUT_MS });
  return exitCode === 0 && matches(checks.output ?? '', stdout);
}
