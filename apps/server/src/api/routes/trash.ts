import { mkdirSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import type { Home } from '@roam/home/home';
import { readUmask, runWithUmask } from '@roam/home/umask';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { restoreIfDeleted } from '../../code/worktrees/restore.ts';
import type { Trash } from '../../code/worktrees/trash/trash.ts';
import type { Worktrees } from '../../code/worktrees/worktrees.ts';
import { inheritedVariables } from '../../host/environment.ts';
import { loginEnvironment } from '../../host/login-shell.ts';
import { isWithin, realFolder, resolveUserPath } from '../../platform/folders.ts';
import type { Api } from '../api.ts';

interface TrashRouteDeps {
  home: Home;
  trash: Trash;
  worktrees: Worktrees;
}

const folderError = (cause: string) =>
  new RoamError('bad-request', cause, { cli: 'Name another folder, with --to.', web: 'Name another folder.' });

export function trashRoutes(api: Api, { home, trash, worktrees }: TrashRouteDeps): void {
  api.route('GET /trash', () => trash.list());
  api.route('DELETE /trash', () => trash.empty());
  api.route('DELETE /trash/:name', ({ params }) => trash.empty(params.name));

  api.route('POST /trash/:name/restore', async ({ params: { name }, body }) => {
    const { path: oldPlace } = trash.get(name);
    if (body.to === undefined && !oldPlace) throw folderError(`The record of where "${name}" came from is damaged.`);
    const to = body.to === undefined ? oldPlace : resolveUserPath(body.to);
    if (isWithin(realFolder(to), realFolder(home.trash))) throw folderError(`${to} is in the trash.`);
    const env = inheritedVariables(body.env ?? (await loginEnvironment()));

    // A later session with the same name has got the same path, so the old place may be another worktree now.
    const worktree = worktrees.containing(realFolder(to));
    if (worktree?.isUntrusted && body.to === undefined)
      throw folderError(`${to} now holds a fork's pull request, which must not get these files.`);
    if (worktree) await restoreIfDeleted(worktree, env);
    try {
      runWithUmask(readUmask(env), () => mkdirSync(to, { recursive: true }));
    } catch (error) {
      throw folderError(`Could not make the folder ${to} (${errorMessage(error)}).`);
    }
    const files = await trash.restore(name, await realpath(to));
    return { name, to, files, sessions: worktree ? worktrees.sessionsIn(worktree).map((session) => session.name) : [] };
  });
}
