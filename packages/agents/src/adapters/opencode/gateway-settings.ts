import { join } from 'node:path';
import * as z from 'zod';
import type { GatewaySettings } from '../../adapter-api/adapter.ts';
import { settingsFolder } from './folders.ts';

const withUrl = z.object({ baseURL: z.string().optional() }).optional();
const providersSchema = z.record(z.string(), z.object({ options: withUrl, settings: withUrl })).default({});

/** OpenCode reads both spellings. */
const settingsSchema = z.object({ provider: providersSchema, providers: providersSchema });

export const gatewaySettings: GatewaySettings[] = (['anthropic', 'openai'] as const).map((provider) => ({
  provider,
  files: (env, cwd) => [
    ...[settingsFolder(env), cwd, join(cwd, '.opencode'), '/etc/opencode'].flatMap((folder) =>
      ['opencode.json', 'opencode.jsonc'].map((name) => join(folder, name)),
    ),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
  ],
  variable: 'OPENCODE_CONFIG_CONTENT',
  findUrls(settings) {
    const tables = Object.values(settingsSchema.parse(settings)).map((providers) => providers[provider]);
    return tables.flatMap((table) => [table?.options, table?.settings]).flatMap((part) => part?.baseURL || []);
  },
}));
