// OpenAI's Codex CLI.

import type { Adapter } from '../../adapter-api/adapter.ts';
import { conversations, openSigns } from './conversations.ts';
import { readDialog } from './dialogs.ts';
import { gatewaySettings } from './gateway-settings.ts';
import { hooks } from './hooks.ts';
import { readKeys } from './keys.ts';
import { prepareLaunch } from './launch.ts';
import { profile } from './profile.ts';
import { settingsFolder } from './settings.ts';
import { readTranscriptRecord, readTurnEnd } from './transcript.ts';

export const codex: Adapter = {
  title: 'Codex',
  npmPackage: '@openai/codex',
  profile,
  lacks: {
    multipleChoice: 'Its questions take one option each.',
    planFeedback: 'Its plan dialog has no text field. Deny the plan, and send the feedback as a message.',
    subagents: 'It has no flag that chooses a subagent.',
  },
  prepareLaunch,
  hooks,
  screen: { readMenu: readDialog, hasProvisionalBox: true, sideConversation: /Side \d+\/\d+ from main thread/ },
  readKeys,
  userFolders: (env) => ({ '.codex': settingsFolder(env) }),
  sandboxCheck: {
    args: ['sandbox', '-P', ':read-only', '--', 'true'],
    remedy: 'Allow user namespaces on this machine. In a container, see "Codex in a container" in docs/deploy.md.',
  },
  // There is no `reportedModes`, because Codex's hooks report the mode "default" whatever the sandbox is.
  permissions: {
    flags: {
      bypass: /--dangerously-bypass-approvals\S*|--yolo|\S*danger-full-access\S*/,
      auto: /--approve-for-me|--full-auto/,
      edits: /(-s|--sandbox) workspace-write/,
      ask: /(-s|--sandbox) read-only/,
      plan: /(-s|--sandbox) read-only (-a|--ask-for-approval) never/,
    },
    // With no sandbox Codex may still ask before it acts, unless its approval policy is "never".
    isAmbiguous: (arg, command) =>
      arg.includes('danger-full-access') && !command.some((other) => /\bnever\b/.test(other)),
  },
  projectSettings: ['.codex'],
  commandVariables: /^CODEX_(SANDBOX\w*|THREAD_ID)$/,
  gatewaySettings: [gatewaySettings],
  readTranscriptRecord,
  readTurnEnd,
  conversations,
  openSigns,
};
