import type { HookSupport } from '../../adapter-api/adapter.ts';
import {
  COMMON_HOOK_EVENTS,
  HOOK_TIMEOUT_SECONDS,
  type HookKind,
  hookCommand,
  hookTable,
} from '../../adapter-api/hooks.ts';

const EVENTS = new Map<string, HookKind>([
  ...COMMON_HOOK_EVENTS,
  ['PostToolUseFailure', 'tool-end'],
  ['StopFailure', 'failure'],
]);

export const hooks: HookSupport = {
  // The hooks go on the command line, so that the user's settings files stay untouched.
  args(command) {
    // Claude Code reads only one --settings, and the user's own takes priority.
    if (command.some((arg) => /^--settings(=|$)/.test(arg))) return [];
    const hook = { type: 'command', command: hookCommand('claude'), timeout: HOOK_TIMEOUT_SECONDS };
    return ['--settings', JSON.stringify({ hooks: hookTable([...EVENTS.keys()], hook) })];
  },
  interpret: (payload) => ({ kind: EVENTS.get(payload.hook_event_name) }),
  reportsSchedules: true,
};
