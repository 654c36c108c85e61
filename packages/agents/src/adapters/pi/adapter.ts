// pi. It has no hooks, and runs every command unasked. So roam loads an extension that adds both: see plugin/extension.ts.

import { PERMISSION_MODES } from '@roam/protocol/states';
import type { Adapter } from '../../adapter-api/adapter.ts';
import { modeFlagPattern } from '../../adapter-api/launch.ts';
import { conversations } from './conversations.ts';
import { settingsFolder } from './folders.ts';
import { gatewaySettings } from './gateway-settings.ts';
import { hooks } from './hooks.ts';
import { readKeys } from './keys.ts';
import { profile } from './profile.ts';
import { readBox, readDialog } from './screen.ts';
import { readTranscriptRecord } from './transcript.ts';

const NO_PLANS = 'It has no plan dialog of its own.';

export const pi: Adapter = {
  title: 'pi',
  npmPackage: '@earendil-works/pi-coding-agent',
  profile,
  lacks: {
    multipleChoice: 'Its questions come from extensions, and those in its package take one option each.',
    plans: NO_PLANS,
    planFeedback: NO_PLANS,
    refusals:
      'An extension that swallows a prompt gives no sign. The receipt says `unconfirmed`, and the session needs input.',
    refusalReasons: 'It does not report refusals.',
    autoMode: 'It has no such mode.',
    subagents: 'It has no subagents.',
    openConversations: "It does not record which conversation a process has, so roam goes by the process's folder.",
  },
  prepareLaunch(launch, { allowedTools }) {
    const mode = launch.takeMode() ?? 'bypass';
    launch.addFile('pi/settings.json', { mode, settingsFolder: settingsFolder(launch.env), allowedTools });
    launch.addArgs('--extension', launch.addPlugin('pi/extension.js'));
  },
  hooks,
  screen: { readBox, readMenu: readDialog },
  // Except for an error, a report's message is only the conversation's name or a dialog's title.
  adjustStatus: (report) => (report.state === 'error' ? report : { ...report, message: undefined }),
  readKeys,
  userFolders: (env) => ({ '.pi': settingsFolder(env) }),
  permissions: {
    flags: Object.fromEntries(PERMISSION_MODES.map((mode) => [mode, modeFlagPattern(mode)])),
    defaultMode: 'bypass',
    reportedModes: new Map(PERMISSION_MODES.map((mode) => [mode, mode])),
  },
  projectSettings: ['.pi'],
  commandVariables: /^(AI_AGENT|PI_(CODING_AGENT|SESSION_ID|SESSION_FILE|PROVIDER|MODEL|REASONING_LEVEL))$/,
  gatewaySettings,
  readTranscriptRecord,
  conversations,
};
