import { join } from 'node:path';
import * as z from 'zod';
import type { GatewaySettings } from '../../adapter-api/adapter.ts';
import { settingsFolder } from './settings.ts';

const providerSchema = z
  .object({ base_url: z.string(), env_key: z.string(), requires_openai_auth: z.boolean() })
  .partial();
const settingsSchema = z
  .object({ openai_base_url: z.string(), model_providers: z.record(z.string(), providerSchema) })
  .partial();

export const gatewaySettings: GatewaySettings = {
  provider: 'openai',
  files: (env) => [join(settingsFolder(env), 'config.toml')],
  findUrls(settings) {
    const { openai_base_url, model_providers = {} } = settingsSchema.parse(settings);
    const usingTheKey = Object.values(model_providers).filter(
      ({ env_key, requires_openai_auth }) => env_key === 'OPENAI_API_KEY' || requires_openai_auth,
    );
    return [openai_base_url, ...usingTheKey.map(({ base_url }) => base_url)].flatMap((url) => url || []);
  },
};
