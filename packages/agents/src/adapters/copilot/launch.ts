import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import * as z from 'zod';
import { hookCommand } from '../../adapter-api/hooks.ts';
import type { Launch, LaunchWishes } from '../../adapter-api/launch.ts';
import { MCP_SERVER, TOOL_TIMEOUT_SECONDS } from '../../adapter-api/mcp-server.ts';
import { parseSettings } from '../../adapter-api/user-setup.ts';
import { settingsFolder } from './folders.ts';
import { SUBSCRIBED_EVENTS } from './hooks.ts';

const settingsSchema = z.object({ defaultPermissionMode: z.literal(['allow-all', 'assisted']) });

/** Copilot asks by default, but no flag makes it ask if the user's settings say otherwise. */
function applyMode(launch: Launch): void {
  const mode = launch.takeMode();
  if (!mode) return;
  const path = join(settingsFolder(launch.env), 'settings.json');
  const looser = parseSettings(launch.readFile(path), 'jsonc', settingsSchema)?.defaultPermissionMode;
  if (looser) {
    throw new RoamError(
      'refused',
      `Copilot CLI cannot run in the mode "${mode}", because ${path} sets defaultPermissionMode to "${looser}".`,
      {
        cli: 'Remove that setting. You can still dispatch with --permission-mode bypass.',
        web: 'Remove that setting. You can still dispatch with the permission mode “Never ask”.',
      },
    );
  }
  delete launch.env.COPILOT_ALLOW_ALL;
  if (mode === 'edits') launch.addArgs('--allow-tool=write');
}

/** All of these flags add to the user's own. Each value follows an `=`, or the flag would take the next arguments too. */
export function prepareLaunch(launch: Launch, { hooks, allowedTools }: LaunchWishes): void {
  applyMode(launch);
  if (hooks) {
    const table = SUBSCRIBED_EVENTS.map((event) => [event, [{ type: 'command', bash: hookCommand('copilot') }]]);
    launch.addFile('copilot/plugin.json', { name: 'roam', version: '0.0.0', hooks: 'hooks.json' });
    launch.addFile('copilot/hooks.json', { version: 1, hooks: Object.fromEntries(table) });
    launch.addArgs(`--plugin-dir=${join(launch.folder, 'copilot')}`);
    // Otherwise a resumed conversation goes back to the folder that it began in.
    launch.env.COPILOT_DISABLE_RESUME_AUTO_CD = '1';
  }
  if (!allowedTools) return;
  const server = { type: 'stdio', ...MCP_SERVER, tools: ['*'], timeout: TOOL_TIMEOUT_SECONDS * 1000 };
  launch.addArgs(
    `--additional-mcp-config=${JSON.stringify({ mcpServers: { roam: server } })}`,
    ...allowedTools.map((name) => `--allow-tool=roam(${name})`),
  );
}
