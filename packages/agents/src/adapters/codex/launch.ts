// Everything goes on the command line, so that the user's settings files stay untouched. Among `-c` flags the last one
// for a key wins whole, so roam's flags repeat what the user's own flags say.

import { createHash } from 'node:crypto';
import type { ToolName } from '@roam/protocol/tool-names';
import * as z from 'zod';
import { HOOK_TIMEOUT_SECONDS, hookCommand } from '../../adapter-api/hooks.ts';
import type { Launch, LaunchWishes } from '../../adapter-api/launch.ts';
import { MCP_SERVER, TOOL_TIMEOUT_SECONDS } from '../../adapter-api/mcp-server.ts';
import { EVENTS } from './hooks.ts';
import { flagSetting, readSettings, settingArgs } from './settings.ts';

/** Codex lowers a longer timeout of this hook, which would change the hook's hash. */
const INTERRUPT_TIMEOUT_SECONDS = 3;

/** Codex hides most environment variables from an MCP server, so the ones that `roam mcp` needs are listed. */
const FORWARDED_VARIABLES = ['ROAM_HOME', 'ROAM_SESSION', 'ROAM_TOKEN', 'ROAM_AGENT_HOME'];

const STARTUP_TIMEOUT_SECONDS = 120;

const USUAL_TITLE = ['activity', 'thread-title', 'project-name'];

const listSchema = z.array(z.unknown());

/** Codex runs a hook only if it trusts the hash of the hook's definition, taken as JSON with sorted keys. */
function addHooks(launch: Launch): void {
  const trusted = z.record(z.string(), z.unknown()).safeParse(flagSetting(launch.command, 'hooks.state')).data ?? {};
  for (const event of EVENTS.keys()) {
    const timeout = event === 'Interrupt' ? INTERRUPT_TIMEOUT_SECONDS : HOOK_TIMEOUT_SECONDS;
    const hook = { command: hookCommand('codex'), timeout, type: 'command' };
    const usersHooks = listSchema.safeParse(flagSetting(launch.command, `hooks.${event}`)).data ?? [];
    launch.addArgs(...settingArgs(`hooks.${event}`, [...usersHooks, { hooks: [hook] }]));

    const snakeCaseName = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const definition = JSON.stringify({ event_name: snakeCaseName, hooks: [{ async: false, ...hook }] });
    const hash = createHash('sha256').update(definition).digest('hex');
    trusted[`/<session-flags>/config.toml:${snakeCaseName}:${usersHooks.length}:0`] = {
      trusted_hash: `sha256:${hash}`,
    };
  }
  launch.addArgs(...settingArgs('hooks.state', trusted));
}

/** No hook runs at `/clear` or `/resume`, so the title is the only timely sign of which conversation is open. */
function addConversationToTitle(launch: Launch): void {
  const items = listSchema.safeParse(readSettings(launch)('tui.terminal_title')).data ?? USUAL_TITLE;
  if (!items.includes('thread-id')) launch.addArgs(...settingArgs('tui.terminal_title', [...items, 'thread-id']));
}

function mcpSettings(allowedTools: ToolName[]) {
  return {
    ...MCP_SERVER,
    env_vars: FORWARDED_VARIABLES,
    // This makes Codex wait for the server. Otherwise an early first prompt would reach the model without the tools.
    required: true,
    startup_timeout_sec: STARTUP_TIMEOUT_SECONDS,
    tool_timeout_sec: TOOL_TIMEOUT_SECONDS,
    default_tools_approval_mode: 'prompt',
    tools: Object.fromEntries(allowedTools.map((name) => [name, { approval_mode: 'approve' }])),
  };
}

export function prepareLaunch(launch: Launch, { hooks, allowedTools }: LaunchWishes): void {
  if (hooks) {
    // Under Codex's shared daemon, a turn would run outside the session and go on after the session is stopped.
    if (!launch.command.includes('--no-daemon')) launch.addArgs('--no-daemon');
    // Without --cd, Codex asks which folder to use when it resumes a conversation that began in another.
    if (!launch.command.some((arg) => /^(-C|--cd(=|$))/.test(arg))) launch.addArgs('--cd', launch.cwd);
    addHooks(launch);
    addConversationToTitle(launch);
  }
  if (allowedTools) launch.addArgs(...settingArgs('mcp_servers.roam', mcpSettings(allowedTools)));
}
