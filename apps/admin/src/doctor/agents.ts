// Checks of the agent CLIs. They run in the login shell's environment, as a dispatch from a browser does.

import { dirname } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { detectCommandMode } from '@roam/agents/permissions';
import type { Definition, Profile } from '@roam/agents/profile/schema';
import { allProfiles } from '@roam/agents/profiles';
import type { Finding } from '@roam/home/admin';
import { isSignedIn } from '@roam/server/agents/sign-in';
import { parseVersion } from '@roam/server/agents/version-warnings';
import { filesOnPath } from '@roam/server/host/holders/launch-checks';
import { type CheckResult, failure, ok, runCheck, runQuietly, type Variables, warning } from './finding.ts';

interface AgentSettings {
  agents?: Record<string, Definition>;
  default_agent?: string;
}

/** A Node program that crashes ends its output with Node's version, so a line that names an error is preferred. */
function reasonIn(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim());
  return (lines.find((line) => /^\w*Error\b/.test(line)) ?? lines.at(-1) ?? 'It gave no reason.').trim();
}

/** An agent whose sandbox cannot start looks healthy, but every command that it tries there fails. */
async function checkSandbox(profile: Profile, env: Variables): Promise<CheckResult | undefined> {
  const check = findAdapter(profile)?.sandboxCheck;
  if (!check || detectCommandMode(profile, profile.command) === 'bypass') return undefined;
  const { exitCode, stderr } = await runQuietly([...profile.command, ...check.args], env);
  if (exitCode === 0) return undefined;
  return warning(`Its own sandbox cannot start here, so its commands will fail: ${reasonIn(stderr)}`, check.remedy);
}

/** The folder that has the program on the PATH of `roam doctor` itself, which may differ from the login shell's. */
function folderOnOwnPath({ command: [program = ''] }: Profile): string | undefined {
  const [path] = filesOnPath(program, process.env.PATH);
  return path && dirname(path);
}

/** `installed` names the profiles that could take the place of a default profile whose program is missing. */
function describeMissing(profile: Profile, isDefault: boolean, installed: string[]): CheckResult {
  const folder = folderOnOwnPath(profile);
  let remedy = 'Install it, or remove its profile from config.toml.';
  if (folder) remedy = `To start it from the web app, add ${folder} to PATH in your shell's profile.`;
  else if (isDefault && installed[0])
    remedy = `Install it, or set \`default_agent = "${installed[0]}"\` in config.toml.`;
  else if (isDefault) remedy = 'Install it, or install another agent and set `default_agent` in config.toml.';
  return (isDefault ? failure : warning)(`"${profile.command[0]}" is not on your login shell's PATH.`, remedy);
}

async function checkInstalled(profile: Profile, env: Variables, isDefault: boolean): Promise<CheckResult> {
  const { command, tested_versions: tested = [], signed_in: signInChecks } = profile;
  const { code, stdout, stderr, exitCode, timedOut } = await runQuietly([...command, '--version'], env);
  if (code === 'EACCES' || code === 'ENOENT')
    return (isDefault ? failure : warning)(
      `"${command[0]}" is not executable, or its interpreter is missing.`,
      'Install it again.',
    );
  // A program of the user's own need not have a `--version`.
  if (exitCode !== 0 && findAdapter(profile))
    return warning(
      `\`${command[0]} --version\` fails: ${timedOut ? 'It did not answer.' : reasonIn(stderr)}`,
      'Install it again, and check which version of Node it needs.',
    );
  const version = exitCode === 0 ? parseVersion(stdout) : undefined;
  const subject = version ? `Version ${version}` : 'It';
  if (signInChecks && !(await isSignedIn(profile, env)))
    return warning(`${subject} is not signed in.`, signInChecks.remedy ?? 'Start it once, and sign in.');
  const text = `${subject} is ${signInChecks ? 'signed in' : 'installed'}.`;
  const isUntested = version && tested.length > 0 && !tested.includes(version);
  return (
    (await checkSandbox(profile, env)) ?? ok(isUntested ? `${text} roam was tested with ${tested.join(', ')}.` : text)
  );
}

/** Few people want every built-in agent. Those that the user has neither installed nor set up share one line. */
export function checkAgents({ agents = {}, default_agent }: AgentSettings, login: Variables): Promise<Finding>[] {
  const envOf = (profile: Profile) => ({ ...login, ...profile.env });
  const profiles = allProfiles(agents);
  const installed = profiles
    .filter((profile) => filesOnPath(profile.command[0] ?? '', envOf(profile).PATH, login.HOME).length > 0)
    .map(({ name }) => name);
  const isWanted = (profile: Profile) =>
    [...installed, ...Object.keys(agents), default_agent].includes(profile.name) ||
    folderOnOwnPath(profile) !== undefined;

  const findings = profiles.filter(isWanted).map((profile) => {
    const isDefault = profile.name === default_agent;
    return runCheck(`agent ${profile.name}`, () =>
      installed.includes(profile.name)
        ? checkInstalled(profile, envOf(profile), isDefault)
        : describeMissing(profile, isDefault, installed),
    );
  });
  const others = profiles.filter((profile) => !isWanted(profile)).map(({ name }) => name);
  if (others.length === 0) return findings;
  return [...findings, runCheck('other agents', () => ok(`Optional, and not installed: ${others.join(', ')}.`))];
}
