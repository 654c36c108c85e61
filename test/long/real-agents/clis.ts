// How each real CLI is pointed at the scripted model.

import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const DUMMY_KEY = 'dummy-key-for-a-scripted-model';

const installed = (path: string) => fileURLToPath(new URL(`clis/node_modules/${path}`, import.meta.url));

export interface Cli {
  program: string;
  /** What a user would have in the profile and the environment. */
  args: string[];
  env: Record<string, string>;
  /** The files in HOME of someone who has signed in, and trusts the folders. */
  settled: Record<string, string>;
}

/** The package's install script would only link this binary. */
function claudeBinary(): string {
  const { resolve } = createRequire(import.meta.url);
  const manifest = resolve(installed('@anthropic-ai/claude-code/package.json'));
  return createRequire(manifest).resolve(`@anthropic-ai/claude-code-linux-${process.arch}/claude`);
}

const byFolder = (folders: string[], value) => Object.fromEntries(folders.map((folder) => [folder, value]));

export const CLIS: Record<string, (url: string, folders: string[]) => Cli> = {
  claude: (url, folders) => ({
    program: claudeBinary(),
    args: [],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    settled: {
      '.claude.json': JSON.stringify({
        hasCompletedOnboarding: true,
        projects: byFolder(folders, { hasTrustDialogAccepted: true }),
      }),
    },
  }),

  codex: (url, folders) => ({
    program: installed('.bin/codex'),
    args: [
      'model="scripted"',
      'model_provider="scripted"',
      `model_providers.scripted={name="scripted",base_url="${url}/v1",env_key="SCRIPTED_KEY",wire_api="responses"}`,
      'check_for_update_on_startup=false',
      'features={plugins=false,apps=false,default_mode_request_user_input=true}',
    ].flatMap((setting) => ['-c', setting]),
    env: { SCRIPTED_KEY: DUMMY_KEY },
    settled: {
      '.codex/config.toml': folders.map((folder) => `[projects."${folder}"]\ntrust_level = "trusted"\n`).join(''),
    },
  }),

  gemini: (url, folders) => ({
    program: installed('.bin/gemini'),
    args: ['--model', 'gemini-2.5-flash'],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: DUMMY_KEY },
    settled: {
      '.gemini/settings.json': JSON.stringify({ security: { auth: { selectedType: 'gemini-api-key' } } }),
      '.gemini/trustedFolders.json': JSON.stringify(byFolder(folders, 'TRUST_FOLDER')),
    },
  }),
};
