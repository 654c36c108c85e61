import type { ToolName } from '@roam/protocol/tool-names';
import { MCP_SERVER } from '../../adapter-api/mcp-server.ts';

/** Codex hides most environment variables from an MCP server, so the ones that `roam mcp` needs are listed. */
const FORWARDED_VARIABLES = ['ROAM_HOME', 'ROAM_SESSION', 'ROAM_TOKEN', 'ROAM_AGENT_HOME'];

/** The tool that starts a team member can take minutes, because it may fetch and check out a repository. */
const TOOL_TIMEOUT_SECONDS = 600;
const STARTUP_TIMEOUT_SECONDS = 120;

export function mcpArgs(allowedTools: ToolName[]): string[] {
  const settings = {
    ...MCP_SERVER,
    env_vars: FORWARDED_VARIABLES,
    // This makes Codex wait for the server. Otherwise an early first prompt would reach the model without the tools.
    required: true,
    startup_timeout_sec: STARTUP_TIMEOUT_SECONDS,
    tool_timeout_sec: TOOL_TIMEOUT_SECONDS,
    default_tools_approval_mode: 'prompt',
  };
  const pairs = Object.entries(settings).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const tools = allowedTools.map((name) => `${name}={approval_mode="approve"}`);
  return ['-c', `mcp_servers.roam={${pairs.join(',')},tools={${tools.join(',')}}}`];
}
