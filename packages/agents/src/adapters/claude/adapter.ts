// Claude Code.

import { join } from 'node:path';
import type { Adapter } from '../../adapter-api/adapter.ts';
import { MCP_SERVER } from '../../adapter-api/mcp-server.ts';
import { gatewaySettings } from './gateway-settings.ts';
import { hooks } from './hooks.ts';
import { profile } from './profile.ts';
import { readTranscriptRecord } from './transcript.ts';

export const claude: Adapter = {
  profile,
  hooks,
  // Each value follows an `=`. Otherwise these flags would take the arguments after them as further values.
  mcpArgs: (allowedTools) => [
    `--mcp-config=${JSON.stringify({ mcpServers: { roam: { ...MCP_SERVER, alwaysLoad: true } } })}`,
    `--allowedTools=${allowedTools.map((name) => `mcp__roam__${name}`).join(',')}`,
  ],
  permissions: {
    flags: {
      bypass: /--dangerously-skip\S*|\S*bypassPermissions/,
      auto: /--permission-mode auto/,
      edits: /--permission-mode acceptEdits/,
      ask: /--permission-mode (manual|default)/,
      plan: /--permission-mode (plan|dontAsk)/,
    },
    reportedModes: new Map([
      ['plan', 'plan'],
      ['dontAsk', 'plan'],
      ['default', 'ask'],
      ['acceptEdits', 'edits'],
      ['auto', 'auto'],
      ['bypassPermissions', 'bypass'],
    ]),
  },
  placeholderDialogMessage: 'dialog open',
  projectSettings: ['.claude', '.mcp.json'],
  commandVariables: /^(CLAUDECODE|CLAUDE_CODE_(ENTRYPOINT|SESSION_ID|SSE_PORT|CHILD_SESSION))$/,
  gatewaySettings,
  readTranscriptRecord,
  conversations: {
    folder: (env, home) => join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'projects'),
    pattern: '*/*.jsonl',
    idLength: 36,
    // Large tool results and subagents' conversations are in a folder that is named after the transcript.
    companionFolder: (transcript) => transcript.replace(/\.jsonl?$/, ''),
  },
};
