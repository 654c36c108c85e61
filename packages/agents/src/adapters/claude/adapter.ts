// Claude Code.

import type { Adapter } from '../../adapter-api/adapter.ts';
import { conversations, openSigns } from './conversations.ts';
import { readDialog } from './dialogs.ts';
import { settingsFolder } from './folders.ts';
import { gatewaySettings } from './gateway-settings.ts';
import { hooks } from './hooks.ts';
import { readKeys } from './keys.ts';
import { NO_AGENT_VIEW, prepareLaunch } from './launch.ts';
import { profile } from './profile.ts';
import { readTranscriptRecord, readTurnEnd } from './transcript.ts';

export const claude: Adapter = {
  title: 'Claude Code',
  npmPackage: '@anthropic-ai/claude-code',
  profile,
  lacks: {},
  prepareLaunch,
  sessionVariables: NO_AGENT_VIEW,
  hooks,
  screen: { readMenu: readDialog, placeholderDialogMessage: 'dialog open' },
  readKeys,
  userFolders: (env) => ({ '.claude': settingsFolder(env) }),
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
  projectSettings: ['.claude', '.mcp.json'],
  commandVariables: /^(CLAUDECODE|CLAUDE_CODE_(ENTRYPOINT|SESSION_ID|SSE_PORT|CHILD_SESSION))$/,
  gatewaySettings: [gatewaySettings],
  readTranscriptRecord,
  readTurnEnd,
  conversations,
  openSigns,
};
