import { join } from 'node:path';
import * as z from 'zod';
import type { GatewaySettings } from '../../adapter-api/adapter.ts';
import { settingsFolder } from './folders.ts';

const MANAGED_FOLDERS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];

const settingsSchema = z.object({ env: z.object({ ANTHROPIC_BASE_URL: z.string().optional() }).optional() });

export const gatewaySettings: GatewaySettings = {
  provider: 'anthropic',
  files: (env, cwd) => [
    join(settingsFolder(env), 'settings.json'),
    ...['settings.json', 'settings.local.json'].map((name) => join(cwd, '.claude', name)),
    ...MANAGED_FOLDERS.map((folder) => join(folder, 'managed-settings.json')),
  ],
  findUrls(settings) {
    const url = settingsSchema.parse(settings).env?.ANTHROPIC_BASE_URL;
    return url ? [url] : [];
  },
};
