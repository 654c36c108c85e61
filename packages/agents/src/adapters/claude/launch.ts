import { join } from 'node:path';
import { HOOK_TIMEOUT_SECONDS, hookCommand, hookTable } from '../../adapter-api/hooks.ts';
import type { Launch, LaunchWishes } from '../../adapter-api/launch.ts';
import { MCP_SERVER } from '../../adapter-api/mcp-server.ts';
import { flagValues } from '../../adapter-api/user-setup.ts';
import { SUBSCRIBED_EVENTS } from './hooks.ts';

/** Claude Code's agent view, and its `/bg`, would move the conversation to a process outside the session. */
export const NO_AGENT_VIEW = { CLAUDE_CODE_DISABLE_AGENT_VIEW: '1' };

/** The hooks come as a plugin. Claude Code reads only one --settings, and that one is the user's to give. */
function addHooks(launch: Launch): void {
  const hook = { type: 'command', command: hookCommand('claude'), timeout: HOOK_TIMEOUT_SECONDS };
  launch.addFile('claude/.claude-plugin/plugin.json', { name: 'roam' });
  launch.addFile('claude/hooks/hooks.json', { hooks: hookTable(SUBSCRIBED_EVENTS, hook) });
  launch.addArgs(`--plugin-dir=${join(launch.folder, 'claude')}`);
}

/** Each value follows an `=`. Otherwise these flags would take the arguments after them as further values. */
export function prepareLaunch(launch: Launch, { hooks, allowedTools }: LaunchWishes): void {
  if (hooks) {
    addHooks(launch);
    Object.assign(launch.env, NO_AGENT_VIEW);
    // The `env` table of a settings file overrides the variable, but not this setting.
    if (flagValues(launch.command, '--settings').length === 0) launch.addArgs('--settings={"disableAgentView":true}');
  }
  if (!allowedTools) return;
  launch.addArgs(
    `--mcp-config=${JSON.stringify({ mcpServers: { roam: { ...MCP_SERVER, alwaysLoad: true } } })}`,
    `--allowedTools=${allowedTools.map((name) => `mcp__roam__${name}`).join(',')}`,
  );
}
