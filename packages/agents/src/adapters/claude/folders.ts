import { join } from 'node:path';
import { type Environment, homeOf } from '../../adapter-api/user-setup.ts';

export const settingsFolder = (env: Environment) => env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude');

/** The name of the folder with a project's transcripts. Claude Code adds a hash to a name that it shortens. */
export const projectFolderName = (project: string) => project.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);
