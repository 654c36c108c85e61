// Says which files an agent may edit unasked in the mode `edits`, for the CLIs whose modes a plugin of roam's supplies.

import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';

export interface Project {
  cwd: string;
  /** The folder of the agent's own settings. It is inside the project if the project is the home folder. */
  settingsFolder: string;
}

const OUTSIDE = /^\.\.(\/|$)/;

/** These files can make git, a shell or an agent run commands. */
const RUNS_COMMANDS =
  /(^|\/)(\.git|\.gitconfig|\.config\/git|\.githooks|\.husky|\.envrc|\.agents|\.pi|\.opencode|opencode\.jsonc?)(\/|$)/i;

/** Follows links, also in a path whose end does not exist yet. Throws for a link that leads nowhere. */
function realPath(path: string): string {
  return lstatSync(path, { throwIfNoEntry: false })
    ? realpathSync(path)
    : join(realPath(dirname(path)), basename(path));
}

export function isProjectFile(path: unknown, { cwd, settingsFolder }: Project): boolean {
  // An agent may rewrite these forms before it opens a file, so roam cannot tell where they lead.
  if (typeof path !== 'string' || /^(@|~|file:)|[^\S ]/.test(path)) return false;
  try {
    const from = (folder: string) => relative(realPath(resolve(cwd, folder)), realPath(resolve(cwd, path)));
    return !OUTSIDE.test(from(cwd)) && !RUNS_COMMANDS.test(from(cwd)) && OUTSIDE.test(from(settingsFolder));
  } catch {
    return false;
  }
}
