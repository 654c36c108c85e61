// The options that go with a dispatch besides its text, such as the repository, agent and model.

import { useStore } from '@nanostores/react';
import type { ChosenOptions } from '@roam/dashboard/dispatch-options';
import { useRepos } from '@roam/dashboard/use-catalog';
import type { Dispatch } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { useRef } from 'react';
import { savedOptions, setNextOptions } from '../../api/dispatch-options.ts';

/** The picker's value for "No repository". */
export const NO_REPO = '';

export function useDispatchOptions(sessions: Session[] | undefined) {
  const { repo: chosen, byRepo, next } = useStore(savedOptions);
  const { data: repos, refetch } = useRepos();
  const isReady = (name?: string | null) => repos.some((repo) => repo.name === name && repo.state === 'ready');
  // Look this up only once, so that a session started elsewhere does not change the repository of a task being typed.
  const lastUsedRepo = useRef<string>(undefined);
  if (sessions && !isReady(lastUsedRepo.current))
    lastUsedRepo.current =
      sessions.findLast(({ repo }) => isReady(repo))?.repo ?? repos.find(({ name }) => isReady(name))?.name;
  const defaultRepo = chosen ?? lastUsedRepo.current ?? NO_REPO;

  return {
    repos,
    next,
    setNext: setNextOptions,
    refetchRepos: refetch,
    defaultsFor: (repo = defaultRepo): ChosenOptions => ({ ...byRepo[repo], ...next, repo: repo || undefined }),
    chooseRepo: (repo: string) => savedOptions.set({ ...savedOptions.get(), repo }),
    change(repo = NO_REPO, update: (before: ChosenOptions) => ChosenOptions): void {
      const { byRepo: before } = savedOptions.get();
      savedOptions.set({ ...savedOptions.get(), byRepo: { ...before, [repo]: update(before[repo] ?? {}) } });
    },
  };
}

/** The options that are plain text fields in the options dialog. */
export const TEXT_OPTIONS = ['model', 'subagent', 'group', 'cwd', 'base', 'name', 'branch', 'every', 'cron'] as const;

export const countOptions = (options: Dispatch) =>
  [...TEXT_OPTIONS, 'args', 'pr', 'trust', 'size', 'resume', 'worktree', 'coordinator'].filter(
    (key) => options[key as keyof Dispatch] !== undefined,
  ).length;
