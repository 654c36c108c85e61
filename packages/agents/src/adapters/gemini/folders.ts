import { join } from 'node:path';
import { type Environment, homeOf } from '../../adapter-api/user-setup.ts';

/** Gemini CLI has a variable that stands in for the whole home folder. */
export const geminiHome = (env: Environment) => env.GEMINI_CLI_HOME || homeOf(env);

export const settingsFolder = (env: Environment) => join(geminiHome(env), '.gemini');
