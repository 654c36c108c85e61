import { createHash } from 'node:crypto';
import type { HookSupport } from '../../adapter-api/adapter.ts';
import { COMMON_HOOK_EVENTS, HOOK_TIMEOUT_SECONDS, type HookKind, hookCommand } from '../../adapter-api/hooks.ts';

const EVENTS = new Map<string, HookKind>([...COMMON_HOOK_EVENTS, ['Interrupt', 'interrupt']]);
const SUBSCRIBED_EVENTS = COMMON_HOOK_EVENTS.map(([name]) => name);
const COMMAND = hookCommand('codex');

/**
 * Returns the setting that marks roam's hook for one event as trusted, and no other hook. Codex runs a hook only if
 * it trusts the hash of the hook's definition, taken as JSON with sorted keys.
 */
function trustSetting(event: string): string {
  const snakeCaseName = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
  const definition = {
    event_name: snakeCaseName,
    hooks: [{ async: false, command: COMMAND, timeout: HOOK_TIMEOUT_SECONDS, type: 'command' }],
  };
  const hash = createHash('sha256').update(JSON.stringify(definition)).digest('hex');
  return `"/<session-flags>/config.toml:${snakeCaseName}:0:0"={trusted_hash="sha256:${hash}"}`;
}

export const hooks: HookSupport = {
  // The hooks go on the command line, as TOML after `-c`, so that the user's settings files stay untouched.
  args(command) {
    const hook = `{type="command",command=${JSON.stringify(COMMAND)},timeout=${HOOK_TIMEOUT_SECONDS}}`;
    const settings = [
      ...SUBSCRIBED_EVENTS.map((event) => `hooks.${event}=[{hooks=[${hook}]}]`),
      `hooks.state={${SUBSCRIBED_EVENTS.map(trustSetting).join(',')}}`,
    ];
    // Under Codex's shared daemon, a turn would run outside the session and go on after the session is stopped.
    const noDaemon = command.includes('--no-daemon') ? [] : ['--no-daemon'];
    return [...noDaemon, ...settings.flatMap((setting) => ['-c', setting])];
  },
  interpret: (payload) => ({ kind: EVENTS.get(payload.hook_event_name) }),
};
