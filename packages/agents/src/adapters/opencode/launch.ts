// OpenCode takes settings for one launch from two variables, which apply on top of the user's files.

import { dirname } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import * as z from 'zod';
import type { Launch, LaunchWishes } from '../../adapter-api/launch.ts';
import { parseSettings } from '../../adapter-api/user-setup.ts';
import { settingsFolder } from './folders.ts';

const table = z.looseObject({}).optional();
const settingsSchema = z.looseObject({ plugins: z.array(z.unknown()).optional(), tabs: table, session: table });
const roamPluginSchema = z.object({ options: z.object({ isRoam: z.literal(true) }) });

/** Changes the settings in a variable, and keeps what the user has put there. */
function extendVariable(launch: Launch, name: string, extend: (own: z.output<typeof settingsSchema>) => object): void {
  const own = parseSettings(launch.env[name] || '{}', 'jsonc', settingsSchema);
  if (!own)
    throw new RoamError(
      'refused',
      `${name} is not a JSON object, so roam cannot add its settings.`,
      'Correct it, or unset it.',
    );
  launch.env[name] = JSON.stringify({ ...own, ...extend(own) });
}

export function prepareLaunch(launch: Launch, { allowedTools, resumedId }: LaunchWishes): void {
  const mode = launch.takeMode();
  const model = launch.takeFlag('--model');
  const agent = launch.takeFlag('--agent') ?? (mode === 'plan' ? 'plan' : undefined);
  // Without this flag, turns would run in a shared service, outside the session and with another launch's settings.
  if (!launch.command.includes('--standalone')) launch.addArgs('--standalone');

  launch.addPlugin('opencode/tui.js');
  const project = { cwd: launch.cwd, settingsFolder: settingsFolder(launch.env) };
  const plugin = {
    package: dirname(launch.addPlugin('opencode/server.js')),
    options: { isRoam: true, mode, project, allowedTools, resumed: resumedId && { id: resumedId, cwd: launch.cwd } },
  };
  extendVariable(launch, 'OPENCODE_CONFIG_CONTENT', ({ plugins = [] }) => ({
    // A dispatch from inside another OpenCode session inherits that session's plugin.
    plugins: [...plugins.filter((other) => !roamPluginSchema.safeParse(other).success), plugin],
    ...(model && { model }),
    ...(agent && { default_agent: agent }),
  }));
  extendVariable(launch, 'OPENCODE_CLI_CONFIG_CONTENT', ({ tabs, session }) => ({
    // With tabs, the status reports sum up several conversations, and earlier launches' conversations come back as tabs.
    tabs: { ...tabs, mode: 'off' },
    ...(mode && { session: { ...session, permissions: 'prompt' } }),
  }));
}
