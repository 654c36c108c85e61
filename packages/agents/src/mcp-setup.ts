// How each agent is given `roam mcp`, and told which of its tools need no permission.

import { HARMLESS_TOOLS, type ToolName } from '@roam/protocol/tool-names';
import type { Profile } from './profile/schema.ts';

/** The shell expands the variable, so no path needs quoting. */
const SERVER = { command: '/bin/sh', args: ['-c', 'exec "$ROAM_HOME/mcp"'] };

/** Codex keeps all but a few variables from a server. */
const VARIABLES = ['ROAM_HOME', 'ROAM_SESSION', 'ROAM_TOKEN', 'ROAM_AGENT_HOME'];

/** Starting a member can mean a fetch and a checkout. */
const TOOL_SECONDS = 600;
const START_SECONDS = 120;

/** Each flag has its value after `=`, or it would take the words that follow for more values. */
const ARGS = {
  claude: (allowed: ToolName[]) => [
    `--mcp-config=${JSON.stringify({ mcpServers: { roam: { ...SERVER, alwaysLoad: true } } })}`,
    `--allowedTools=${allowed.map((name) => `mcp__roam__${name}`)}`,
  ],
  codex(allowed: ToolName[]) {
    const settings = {
      ...SERVER,
      env_vars: VARIABLES,
      // Or a first prompt that comes soon would go to the model without the tools.
      required: true,
      startup_timeout_sec: START_SECONDS,
      tool_timeout_sec: TOOL_SECONDS,
      default_tools_approval_mode: 'prompt',
    };
    const pairs = Object.entries(settings).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    const tools = allowed.map((name) => `${name}={approval_mode="approve"}`);
    return ['-c', `mcp_servers.roam={${pairs},tools={${tools}}}`];
  },
  // The server itself comes with the extension.
  gemini: (allowed: ToolName[]) => [`--allowed-tools=${allowed.map((name) => `mcp_roam_${name}`)}`],
};

export const mcpArgs = ({ mcp }: Profile, alsoAllowed: ToolName[]): string[] =>
  mcp ? ARGS[mcp]([...HARMLESS_TOOLS, ...alsoAllowed]) : [];

/** An extension is loaded outside roam too. There this server has no tools, as it would act as the owner. */
export const geminiServer = (script: string) => ({ command: script, args: ['--agents-only'] });
