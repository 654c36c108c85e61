// Reads the API gateways that an agent CLI's settings files name. The agent's key may be meant for such a gateway and
// not for the provider.

import { readFile } from 'node:fs/promises';
import type { GatewaySettings } from '@roam/agents/adapter-api/adapter';
import { parseSettings } from '@roam/agents/adapter-api/user-setup';
import { ALL_ADAPTERS } from '@roam/agents/adapters/find-adapter';
import { errorCode } from '@roam/protocol/errors';
import * as z from 'zod';
import { type AgentSetup, chooseEndpoint, type Provider, type SummaryConfig } from './endpoint.ts';

/** Returns '' for a missing file. Any other failure throws, because the unread file might name a gateway. */
async function readSettings(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch((error) =>
    errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR' ? '' : Promise.reject(error),
  );
  // `trim` also removes a byte order mark.
  return text.trim();
}

/** `source` is the path or the variable that `text` comes from. */
function parseUrls(source: string, text: string | undefined, { findUrls }: GatewaySettings): string[] {
  if (!text) return [];
  const urls = parseSettings(text, source.endsWith('.toml') ? 'toml' : 'jsonc', z.unknown().transform(findUrls));
  // The parser's own message is not shown, because it quotes the file, which may hold a key.
  if (!urls) throw new Error(`${source} is not valid, so roam cannot tell which host the agent's key is for`);
  return urls;
}

/**
 * Chooses the endpoint for an agent's summaries. It reads only the settings files that can affect the key, so that an
 * unrelated broken file does not stop summaries.
 */
export async function resolveEndpoint(config: SummaryConfig, { env, cwd }: { env: AgentSetup['env']; cwd: string }) {
  const needsSettings = (provider: Provider) =>
    config.api_key === undefined && (provider === config.provider || config.api_key_env !== undefined);
  const settingsUrls: AgentSetup['settingsUrls'] = { anthropic: [], openai: [] };
  for (const gateways of ALL_ADAPTERS.flatMap(({ gatewaySettings = [] }) => gatewaySettings)) {
    const { provider, variable } = gateways;
    if (!needsSettings(provider)) continue;
    for (const path of gateways.files(env, cwd))
      settingsUrls[provider].push(...parseUrls(path, await readSettings(path), gateways));
    if (variable) settingsUrls[provider].push(...parseUrls(variable, env[variable], gateways));
  }
  return chooseEndpoint(config, { env, settingsUrls });
}
