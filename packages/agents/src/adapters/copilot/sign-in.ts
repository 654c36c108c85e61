import { join } from 'node:path';
import * as z from 'zod';
import { parseSettings, type UserSetup } from '../../adapter-api/user-setup.ts';
import { settingsFolder } from './folders.ts';

const signedInSchema = z.object({ loggedInUsers: z.array(z.unknown()).min(1) });

/** `copilot login` puts the token in the system's credential store, and lists the account in config.json. */
export function hasSavedSignIn({ env, readFile }: Pick<UserSetup, 'env' | 'readFile'>): boolean {
  return parseSettings(readFile(join(settingsFolder(env), 'config.json')), 'jsonc', signedInSchema) !== undefined;
}
