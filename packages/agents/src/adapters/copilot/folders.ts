import { join } from 'node:path';
import { type Environment, homeOf } from '../../adapter-api/user-setup.ts';

export const settingsFolder = (env: Environment) => env.COPILOT_HOME || join(homeOf(env), '.copilot');
