import { join } from 'node:path';
import { type Environment, homeOf } from '../../adapter-api/user-setup.ts';

export const settingsFolder = (env: Environment) => env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude');
