import { existsSync } from 'node:fs';
import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { AddRepoProgress, Repo } from '@roam/protocol/repos';
import { pluralize } from '@roam/protocol/work-text';
import { addRepo, streamProgress } from '../../code/repos/add.ts';
import { remoteUrlOf } from '../../code/repos/by-remote.ts';
import type { Clone, Clones } from '../../code/repos/clones.ts';
import type { Repos } from '../../code/repos/repos.ts';
import { findSetUpCommand } from '../../code/repos/set-up.ts';
import type { SessionWorkdirs } from '../../code/worktrees/session-workdirs.ts';
import type { Worktrees } from '../../code/worktrees/worktrees.ts';
import { inheritedVariables } from '../../host/environment.ts';
import { loginEnvironment } from '../../host/login-shell.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Api } from '../api.ts';

interface RepoRouteDeps {
  repos: Repos;
  clones: Clones;
  worktrees: Worktrees;
  workdirs: SessionWorkdirs;
  settings: Settings;
}

export function repoRoutes(api: Api, deps: RepoRouteDeps): void {
  const { repos, clones, worktrees, workdirs, settings } = deps;

  async function describe({ name, path, gitDir, isClone }: RepoRecord): Promise<Repo> {
    return {
      ...{ name, machine: LOCAL_MACHINE, path, url: (await remoteUrlOf(gitDir)) ?? null, cloned: isClone },
      setup: findSetUpCommand(settings.config, { name, path }) ?? null,
      state: existsSync(gitDir) ? 'ready' : 'missing',
      worktrees: worktrees.listCreatedByRoam().filter(({ record }) => record.gitDir === gitDir).length,
    };
  }
  const describeClone = ({ name, path, url }: Clone): Repo => ({
    name,
    machine: LOCAL_MACHINE,
    path,
    url,
    cloned: true,
    setup: null,
    state: 'cloning',
    worktrees: 0,
  });

  async function* follow(added: RepoRecord | Clone): AsyncGenerator<AddRepoProgress> {
    try {
      if ('done' in added) for await (const text of streamProgress(added)) yield { type: 'progress', text };
      yield { type: 'added', repo: await describe('done' in added ? await added.done : added) };
    } catch (error) {
      if (!(error instanceof RoamError)) throw error;
      yield { type: 'failed', error: error.toJSON() };
    }
  }

  api.route('GET /repos', async ({ principal }) => {
    settings.reload();
    await workdirs.waitForRepoLookups();
    const all = [...(await Promise.all(repos.all().map(describe))), ...clones.all().map(describeClone)];
    return principal.kind === 'owner' ? all : all.map((repo) => ({ ...repo, setup: null }));
  });
  api.route('POST /repos', async ({ body }) =>
    follow(await addRepo(deps, body, inheritedVariables(body.env ?? (await loginEnvironment())))),
  );
  api.route('DELETE /repos/:name', async ({ params }) => {
    const clone = clones.all().find(({ name }) => name === params.name);
    if (clone) {
      clone.cancel();
      await clone.done.catch(() => {});
      return describeClone(clone);
    }
    await workdirs.waitForRepoLookups();
    const record = repos.find(params.name);
    const repo = await describe(record);
    if (repo.worktrees > 0 && repo.state === 'ready') {
      const cause = `"${repo.name}" still has ${pluralize(repo.worktrees, 'worktree')}.`;
      throw new RoamError('refused', cause, 'Remove their sessions, and use `roam worktrees prune`.');
    }
    repos.forget(record);
    return repo;
  });
}
