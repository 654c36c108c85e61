// GitHub Copilot CLI. It sends no status reports, and no hook runs when a turn fails or is interrupted. So its footer
// says whether a turn is under way, and its transcript says how the turn ended.

import type { Adapter } from '../../adapter-api/adapter.ts';
import { modeFlagPattern } from '../../adapter-api/launch.ts';
import { conversations, openSigns } from './conversations.ts';
import { settingsFolder } from './folders.ts';
import { hooks } from './hooks.ts';
import { prepareLaunch } from './launch.ts';
import { profile } from './profile.ts';
import { keysBeforePaste, readBox, readDialog } from './screen.ts';
import { hasSavedSignIn } from './sign-in.ts';
import { readTranscriptRecord, readTurnEnd } from './transcript.ts';

export const copilot: Adapter = {
  title: 'GitHub Copilot CLI',
  npmPackage: '@github/copilot',
  profile,
  lacks: {
    autoMode: 'Its assisted approval works only without a terminal.',
    history: "It always uses the terminal's alternate screen.",
  },
  prepareLaunch,
  hooks,
  screen: {
    coversWork: /\n ctrl\+c again to exit.*\s*$/,
    asksForSecondKey: /\n(─{3}|╹▀).*\n.*esc again to /,
    readBox,
    readMenu: readDialog,
    keysBeforePaste,
  },
  userFolders: (env) => ({ '.github': settingsFolder(env), '.claude': undefined }),
  permissions: {
    flags: {
      bypass: /--yolo|--allow-all(-tools)?|--autopilot|--mode autopilot/,
      edits: new RegExp(`${modeFlagPattern('edits').source}|--allow-tool write`),
      ask: modeFlagPattern('ask'),
      plan: /--plan|--mode plan/,
    },
    hasCommonFlagNames: true,
  },
  hasSavedSignIn,
  projectSettings: [
    '.claude',
    '.mcp.json',
    '.github/hooks',
    '.github/copilot',
    '.github/extensions',
    '.github/agents',
    '.github/mcp.json',
    '.github/lsp.json',
    '.vscode/mcp.json',
  ],
  commandVariables: /^COPILOT_(CLI|AGENT_SESSION_ID|LOADER_PID|CLI_BINARY_VERSION|CLI_RESOLVED_DIST_DIR)$/,
  readTranscriptRecord,
  readTurnEnd,
  conversations,
  openSigns,
};
