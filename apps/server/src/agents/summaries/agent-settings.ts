// An agent may take its key from the environment, and the gateway that the key is for from a settings file.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode } from '@roam/protocol/errors';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { type AgentSetup, type Choice, chooseEndpoint, type Provider } from './endpoint.ts';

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

/** Gives an empty text for a file that is not there. Any other failure throws, since the file may name a gateway. */
async function readSettings(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch((error) =>
    errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR' ? '' : Promise.reject(error),
  );
  // This also removes a byte order mark.
  return text.trim();
}

async function parseFile<Value>(path: string, parse: (text: string) => Value): Promise<Value> {
  const text = await readSettings(path);
  try {
    return parse(text);
  } catch {
    // A parser's message quotes the file, which may hold a key.
    throw new Error(`${path} is not valid, so roam cannot tell which host the agent's key is for`);
  }
}

async function claudeUrls(env: AgentSetup['env'], cwd: string): Promise<string[]> {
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

async function codexUrls(env: AgentSetup['env']): Promise<string[]> {
  const path = join(env.CODEX_HOME || join(env.HOME ?? '', '.codex'), 'config.toml');
  const { openai_base_url, model_providers = {} } = await parseFile(path, (text) =>
    codexSettings.parse(parseToml(text)),
  );
  const usingTheKey = Object.values(model_providers).filter(
    ({ env_key, requires_openai_auth }) => env_key === 'OPENAI_API_KEY' || requires_openai_auth,
  );
  return [openai_base_url, ...usingTheKey.map(({ base_url }) => base_url)].flatMap((url) => url || []);
}

/** Reads only the files that could be about the key in question, so that a broken one stops no other summaries. */
export async function endpointFor(choice: Choice, { env, cwd }: { env: AgentSetup['env']; cwd: string }) {
  const matters = (provider: Provider) =>
    choice.api_key === undefined && (provider === choice.provider || choice.api_key_env !== undefined);
  const settingsUrls = {
    anthropic: matters('anthropic') ? await claudeUrls(env, cwd) : [],
    openai: matters('openai') ? await codexUrls(env) : [],
  };
  return chooseEndpoint(choice, { env, settingsUrls });
}
