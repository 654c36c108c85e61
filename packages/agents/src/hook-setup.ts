// How each agent is told to run roam's hook, without a change to the user's own settings.

import { createHash } from 'node:crypto';
import { geminiServer } from './mcp-setup.ts';
import type { Profile } from './profile/schema.ts';

/** The agent's shell expands the variable, so no path needs quoting. */
const hookCommand = (source: string) => `"$ROAM_HOME/hook" ${source}`;

const table = (events: string[], hook: object) =>
  Object.fromEntries(events.map((event) => [event, [{ hooks: [hook] }]]));

const SHARED_EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PermissionRequest', 'PostToolUse', 'Stop'];
const TIMEOUT_SECONDS = 10;

function claudeArgs(): string[] {
  const hook = { type: 'command', command: hookCommand('claude'), timeout: TIMEOUT_SECONDS };
  return [
    '--settings',
    JSON.stringify({ hooks: table([...SHARED_EVENTS, 'PostToolUseFailure', 'StopFailure'], hook) }),
  ];
}

/** Codex runs a hook once the hash of its definition, as JSON with sorted keys, is trusted. This trusts only roam's. */
function codexArgs(): string[] {
  const command = hookCommand('codex');
  const trust = SHARED_EVENTS.map((event) => {
    const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const definition = {
      event_name: name,
      hooks: [{ async: false, command, timeout: TIMEOUT_SECONDS, type: 'command' }],
    };
    const hash = createHash('sha256').update(JSON.stringify(definition)).digest('hex');
    return `"/<session-flags>/config.toml:${name}:0:0"={trusted_hash="sha256:${hash}"}`;
  });
  const hook = `{type="command",command=${JSON.stringify(command)},timeout=${TIMEOUT_SECONDS}}`;
  const settings = [...SHARED_EVENTS.map((event) => `hooks.${event}=[{hooks=[${hook}]}]`), `hooks.state={${trust}}`];
  // Under the shared daemon a turn would run outside the session, and outlive a stop.
  return ['--no-daemon', ...settings.flatMap((setting) => ['-c', setting])];
}

/** `command` is the rest of the command line. What the user has put there wins. */
export function hookArgs({ hooks }: Profile, command: string[]): string[] {
  if (hooks === 'codex') return codexArgs().filter((word) => word !== '--no-daemon' || !command.includes(word));
  // Claude Code reads only one --settings.
  return hooks === 'claude' && !command.some((word) => /^--settings(=|$)/.test(word)) ? claudeArgs() : [];
}

/** Gemini has no flag for hooks or servers, so they come as an extension: these files, by their paths within it. */
export function geminiExtension(version: string, mcpScript: string): Record<string, object> {
  const events = ['SessionStart', 'BeforeAgent', 'BeforeTool', 'Notification', 'AfterTool', 'AfterAgent'];
  const command = `[ -z "$ROAM_SESSION" ] || ${hookCommand('gemini')}`;
  return {
    'gemini-extension.json': {
      name: 'roam',
      version,
      description: 'Tells roam what a session is doing, and gives it processes and teams',
      mcpServers: { roam: geminiServer(mcpScript) },
    },
    'hooks/hooks.json': { hooks: table(events, { type: 'command', name: 'roam', command }) },
  };
}
