import { join } from 'node:path';
import { type Environment, homeOf } from '../../adapter-api/user-setup.ts';

export const settingsFolder = (env: Environment) => env.PI_CODING_AGENT_DIR || join(homeOf(env), '.pi/agent');
