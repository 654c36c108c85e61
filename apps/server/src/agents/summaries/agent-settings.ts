// Reads the API gateways that an agent CLI's settings files name. The agent's key may be meant for such a gateway and
// not for the provider.

import { readFile } from 'node:fs/promises';
import type { GatewaySettings } from '@roam/agents/adapter-api/adapter';
import { ALL_ADAPTERS } from '@roam/agents/adapters/registry';
import { errorCode } from '@roam/protocol/errors';
import { parse as parseToml } from 'smol-toml';
import { type AgentSetup, chooseEndpoint, type Provider, type SummaryConfig } from './endpoint.ts';

/** Returns '' for a missing file. Any other failure throws, because the unread file might name a gateway. */
async function readSettings(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch((error) =>
    errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR' ? '' : Promise.reject(error),
  );
  // `trim` also removes a byte order mark.
  return text.trim();
}

async function readUrls(path: string, { findUrls }: GatewaySettings): Promise<string[]> {
  const text = await readSettings(path);
  if (!text) return [];
  try {
    return findUrls(path.endsWith('.toml') ? parseToml(text) : JSON.parse(text));
  } catch {
    // The parser's own message is dropped, because it quotes the file, which may hold a key.
    throw new Error(`${path} is not valid, so roam cannot tell which host the agent's key is for`);
  }
}

/**
 * Chooses the endpoint for an agent's summaries. It reads only the settings files that can affect the key, so that an
 * unrelated broken file does not stop summaries.
 */
export async function resolveEndpoint(config: SummaryConfig, { env, cwd }: { env: AgentSetup['env']; cwd: string }) {
  const needsSettings = (provider: Provider) =>
    config.api_key === undefined && (provider === config.provider || config.api_key_env !== undefined);
  const settingsUrls: AgentSetup['settingsUrls'] = { anthropic: [], openai: [] };
  for (const { gatewaySettings } of ALL_ADAPTERS) {
    if (!gatewaySettings || !needsSettings(gatewaySettings.provider)) continue;
    for (const path of gatewaySettings.files(env, cwd))
      settingsUrls[gatewaySettings.provider].push(...(await readUrls(path, gatewaySettings)));
  }
  return chooseEndpoint(config, { env, settingsUrls });
}
