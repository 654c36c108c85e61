import { join } from 'node:path';
import { type Environment, homeOf } from '../../adapter-api/user-setup.ts';

export const settingsFolder = (env: Environment) =>
  env.OPENCODE_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(homeOf(env), '.config'), 'opencode');

export const dataFolder = (env: Environment) =>
  join(env.XDG_DATA_HOME || join(homeOf(env), '.local/share'), 'opencode');
