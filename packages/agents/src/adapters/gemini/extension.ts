// Gemini CLI has no flags for hooks or MCP servers, so `roam profiles install` installs both as an extension.
// Gemini loads the extension outside roam's sessions too, and there it must do nothing.

import { join } from 'node:path';
import type { Extension } from '../../adapter-api/adapter.ts';
import { hookCommand, hookTable } from '../../adapter-api/hooks.ts';
import { settingsFolder } from './folders.ts';

const SUBSCRIBED_EVENTS = ['SessionStart', 'BeforeAgent', 'BeforeTool', 'Notification', 'AfterTool', 'AfterAgent'];

export const extension: Extension = {
  folder: (env) => join(settingsFolder(env), 'extensions/roam'),
  files(roamVersion, mcpScript) {
    const command = `[ -z "$ROAM_SESSION" ] || ${hookCommand('gemini')}`;
    return {
      'gemini-extension.json': {
        name: 'roam',
        version: roamVersion,
        description: 'Tells roam what a session is doing, and gives it processes and teams',
        // With --agents-only the server offers no tools outside a session, where they would act as the owner.
        mcpServers: { roam: { command: mcpScript, args: ['--agents-only'] } },
      },
      'hooks/hooks.json': { hooks: hookTable(SUBSCRIBED_EVENTS, { type: 'command', name: 'roam', command }) },
    };
  },
};
