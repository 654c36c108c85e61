import { join } from 'node:path';
import * as z from 'zod';
import type { GatewaySettings } from '../../adapter-api/adapter.ts';
import { settingsFolder } from './folders.ts';

const withUrl = z.object({ baseUrl: z.string().optional() });
const modelsSchema = z.object({
  providers: z.record(z.string(), withUrl.extend({ models: z.array(withUrl).default([]) })).default({}),
});

export const gatewaySettings: GatewaySettings[] = (['anthropic', 'openai'] as const).map((provider) => ({
  provider,
  files: (env) => [join(settingsFolder(env), 'models.json')],
  findUrls(settings) {
    const found = modelsSchema.parse(settings).providers[provider];
    return found ? [found, ...found.models].flatMap(({ baseUrl }) => baseUrl || []) : [];
  },
}));
