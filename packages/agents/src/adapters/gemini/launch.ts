// The extension supplies the hooks and the MCP server, so a launch only has to say which of roam's tools need no approval.
// That is a policy file, because `--allowed-tools` would replace the user's own list, and overrule their policies.

import { join } from 'node:path';
import { stringify as toToml } from 'smol-toml';
import * as z from 'zod';
import type { Launch, LaunchWishes } from '../../adapter-api/launch.ts';
import { lenient } from '../../adapter-api/lenient.ts';
import { flagValues, parseSettings } from '../../adapter-api/user-setup.ts';
import { settingsFolder } from './folders.ts';

const settingsSchema = z.object({
  policyPaths: lenient(z.array(z.string())),
  tools: lenient(z.object({ core: z.array(z.string()) })),
});

/** roam's rule loses to every rule of the user's. But `tools.core` denies all other tools with a priority of 240. */
const LOWEST_PRIORITY = 0;
const ABOVE_CORE_TOOLS_PRIORITY = 250;

const SYSTEM_SETTINGS = ['/etc/gemini-cli/settings.json', '/Library/Application Support/GeminiCli/settings.json'];

export function prepareLaunch(launch: Launch, { allowedTools }: LaunchWishes): void {
  if (!allowedTools) return;
  const { env, command, readFile } = launch;
  const read = (path: string) => parseSettings(readFile(path), 'jsonc', settingsSchema);
  const files = [...SYSTEM_SETTINGS, join(settingsFolder(env), 'settings.json')];
  // The flag would replace a project's policies. They cannot be repeated in it, as they apply only once the folder is
  // trusted. So in such a project, Gemini asks before each of roam's tools.
  const projectFile = join(launch.cwd, '.gemini/settings.json');
  if (!files.includes(projectFile) && read(projectFile)?.policyPaths?.length) return;

  const settings = files.flatMap((path) => read(path) ?? []);
  const priority = settings.some(({ tools }) => tools) ? ABOVE_CORE_TOOLS_PRIORITY : LOWEST_PRIORITY;
  const rule = { mcpName: 'roam', toolName: allowedTools, decision: 'allow', priority };
  const policy = launch.addFile('gemini/policy.toml', toToml({ rule: [rule] }));

  // The flag replaces the policies that Gemini would load without it, so those are named too.
  const configured = settings.flatMap(({ policyPaths = [] }) => policyPaths);
  const usual = configured.length > 0 ? configured : [join(settingsFolder(env), 'policies')];
  const paths = [...(flagValues(command, '--policy').length > 0 ? [] : usual), policy];
  launch.addArgs(...paths.map((path) => `--policy=${path}`));
}
