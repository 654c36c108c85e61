import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Environment, UserSetup } from '../../adapter-api/user-setup.ts';
import { geminiHome, settingsFolder } from './folders.ts';
import { profile } from './profile.ts';

export function hasSavedSignIn({ env, readFile }: Pick<UserSetup, 'env' | 'readFile'>): boolean {
  const inSettings = (name: string) => readFile(join(settingsFolder(env), name));
  const saved = parseEnv(inSettings('.env') ?? readFile(join(geminiHome(env), '.env')) ?? '') as Environment;
  const isSet = (name: string) => Boolean(env[name] || saved[name]);
  // A sign-in with Google now works only with a Code Assist licence, which needs a Cloud project.
  const hasLicence = ['GOOGLE_CLOUD_PROJECT', 'GOOGLE_CLOUD_PROJECT_ID'].some(isSet);
  return (
    profile.signed_in?.env?.some(isSet) ||
    inSettings('gemini-credentials.json') !== undefined ||
    (hasLicence && inSettings('oauth_creds.json') !== undefined)
  );
}
