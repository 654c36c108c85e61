// OpenCode. It has no hooks, and by default it asks for almost nothing. So roam loads a plugin that adds both: see plugin/.

import type { Adapter } from '../../adapter-api/adapter.ts';
import { modeFlagPattern } from '../../adapter-api/launch.ts';
import { conversations, openSigns } from './conversations.ts';
import { settingsFolder } from './folders.ts';
import { gatewaySettings } from './gateway-settings.ts';
import { hooks } from './hooks.ts';
import { readKeys } from './keys.ts';
import { prepareLaunch } from './launch.ts';
import { profile } from './profile.ts';
import { lastTurn, readBox, readCommandList, readDialog } from './screen.ts';
import { readTranscriptRecord } from './transcript.ts';

const NO_PLANS = 'It has no plan dialog. A plan is an ordinary reply.';

export const opencode: Adapter = {
  title: 'OpenCode',
  npmPackage: '@opencode/cli',
  profile,
  lacks: {
    plans: NO_PLANS,
    planFeedback: NO_PLANS,
    refusalReasons: "It does not pass a plugin's error on.",
    autoMode: 'It has no such mode.',
    history: "It always uses the terminal's alternate screen.",
    trustDialog: "It runs a project's plugins without asking.",
    openConversations: "It does not record which conversation a process has, so roam goes by the process's folder.",
  },
  prepareLaunch,
  hooks,
  screen: { readBox, readMenu: readDialog, lastTurn, readCommandList, needsColours: true, keepsRefusalUp: true },
  // Each report comes a second time with the conversation's id, and no message says more than the state does.
  adjustStatus: (report) =>
    report.id === undefined ? { ...report, message: undefined, hidesOutcome: true } : undefined,
  readKeys,
  userFolders: (env) => ({ '.opencode': settingsFolder(env) }),
  permissions: {
    flags: {
      bypass: /--auto|--yolo|--dangerously-skip-permissions/,
      edits: modeFlagPattern('edits'),
      ask: modeFlagPattern('ask'),
      plan: modeFlagPattern('plan'),
    },
    defaultMode: 'bypass',
    hasCommonFlagNames: true,
  },
  projectSettings: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  commandVariables: /^(AI_AGENT|OPENCODE(_TERMINAL|_SESSION_ID)?)$/,
  gatewaySettings,
  readTranscriptRecord,
  conversations,
  openSigns,
};
