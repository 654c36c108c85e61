// OpenAI's Codex CLI.

import { join } from 'node:path';
import type { Adapter } from '../../adapter-api/adapter.ts';
import { gatewaySettings } from './gateway-settings.ts';
import { hooks } from './hooks.ts';
import { mcpArgs } from './mcp.ts';
import { profile } from './profile.ts';
import { readTranscriptRecord } from './transcript.ts';

export const codex: Adapter = {
  profile,
  hooks,
  mcpArgs,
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
  gatewaySettings,
  readTranscriptRecord,
  conversations: {
    folder: (env, home) => join(env.CODEX_HOME || join(home, '.codex'), 'sessions'),
    pattern: '**/rollout-*.jsonl',
    idLength: 36,
    // The transcript of a forked conversation holds only the turns since the fork.
    parentId: (firstLine) => /"history_base":\s*\{[^}]*"thread_id":\s*"([\w-]+)"/.exec(firstLine)?.[1],
    // Without --cd, Codex asks the user which folder to resume in.
    withWorkingFolder(command, cwd) {
      if (command.some((arg) => /^(-C|--cd)(=|$)/.test(arg))) return command;
      const endOfFlags = command.includes('--') ? command.indexOf('--') : command.length;
      return command.toSpliced(endOfFlags, 0, '--cd', cwd);
    },
  },
};
