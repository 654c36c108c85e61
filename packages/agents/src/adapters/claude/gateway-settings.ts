import { join } from 'node:path';
import * as z from 'zod';
import type { GatewaySettings } from '../../adapter-api/adapter.ts';

const MANAGED_FOLDERS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];

const settingsSchema = z.object({ env: z.object({ ANTHROPIC_BASE_URL: z.string().optional() }).optional() });

export const gatewaySettings: GatewaySettings = {
  provider: 'anthropic',
  files: (env, cwd) => [
    join(env.CLAUDE_CONFIG_DIR || join(env.HOME ?? '', '.claude'), 'settings.json'),
    ...['settings.json', 'settings.local.json'].map((name) => join(cwd, '.claude', name)),
    ...MANAGED_FOLDERS.map((folder) => join(folder, 'managed-settings.json')),
  ],
  findUrls(settings) {
    const url = settingsSchema.parse(settings).env?.ANTHROPIC_BASE_URL;
    return url ? [url] : [];
  },
};
