// Reads the API gateways that an agent CLI's settings files name. The agent's key may be meant for such a gateway and
// not for the provider.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode } from '@roam/protocol/errors';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { type AgentSetup, chooseEndpoint, type Provider, type SummaryConfig } from './endpoint.ts';

const CLAUDE_MANAGED_FOLDERS = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'];

const optionalText = z.string().optional();
const claudeSettings = z.object({ env: z.object({ ANTHROPIC_BASE_URL: optionalText }).optional() });
const codexSettings = z.object({
  openai_base_url: optionalText,
  model_providers: z
    .record(
      z.string(),
      z.object({ base_url: optionalText, env_key: optionalText, requires_openai_auth: z.boolean().optional() }),
    )
    .optional(),
});

/** Returns '' for a missing file. Any other failure throws, because the unread file might name a gateway. */
async function readSettings(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch((error) =>
    errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR' ? '' : Promise.reject(error),
  );
  // `trim` also removes a byte order mark.
  return text.trim();
}

async function parseFile<Value>(path: string, parse: (text: string) => Value): Promise<Value> {
  const text = await readSettings(path);
  try {
    return parse(text);
  } catch {
    // The parser's own message is dropped, because it quotes the file, which may hold a key.
    throw new Error(`${path} is not valid, so roam cannot tell which host the agent's key is for`);
  }
}

async function readClaudeUrls(env: AgentSetup['env'], cwd: string): Promise<string[]> {
  const paths = [
    join(env.CLAUDE_CONFIG_DIR || join(env.HOME ?? '', '.claude'), 'settings.json'),
    ...['settings.json', 'settings.local.json'].map((name) => join(cwd, '.claude', name)),
    ...CLAUDE_MANAGED_FOLDERS.map((folder) => join(folder, 'managed-settings.json')),
  ];
  const files = await Promise.all(
    paths.map((path) => parseFile(path, (text) => claudeSettings.parse(JSON.parse(text || '{}')))),
  );
  return files.flatMap((settings) => settings.env?.ANTHROPIC_BASE_URL || []);
}

async function readCodexUrls(env: AgentSetup['env']): Promise<string[]> {
  const path = join(env.CODEX_HOME || join(env.HOME ?? '', '.codex'), 'config.toml');
  const { openai_base_url, model_providers = {} } = await parseFile(path, (text) =>
    codexSettings.parse(parseToml(text)),
  );
  const usingTheKey = Object.values(model_providers).filter(
    ({ env_key, requires_openai_auth }) => env_key === 'OPENAI_API_KEY' || requires_openai_auth,
  );
  return [openai_base_url, ...usingTheKey.map(({ base_url }) => base_url)].flatMap((url) => url || []);
}

/**
 * Chooses the endpoint for an agent's summaries. It reads only the settings files that can affect the key, so that an
 * unrelated broken file does not stop summaries.
 */
export async function resolveEndpoint(config: SummaryConfig, { env, cwd }: { env: AgentSetup['env']; cwd: string }) {
  const needsSettings = (provider: Provider) =>
    config.api_key === undefined && (provider === config.provider || config.api_key_env !== undefined);
  const settingsUrls = {
    anthropic: needsSettings('anthropic') ? await readClaudeUrls(env, cwd) : [],
    openai: needsSettings('openai') ? await readCodexUrls(env) : [],
  };
  return chooseEndpoint(config, { env, settingsUrls });
}
