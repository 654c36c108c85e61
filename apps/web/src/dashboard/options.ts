// The choices that go with a dispatch, beyond its text.

import { useStore } from '@nanostores/react';
import * as is from '@roam/dashboard/schema';
import { useRepos } from '@roam/dashboard/use-catalog';
import type { Dispatch } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { useRef } from 'react';
import { keyFor } from '../server/api.ts';
import { persistedJson } from '../stored.ts';

/** Stands for no repository. */
export const HOME = '';

interface Kept {
  repo?: string;
  byRepo: Record<string, Dispatch>;
  /** For one task, wherever that goes. A second dispatch with these would fail, or be a surprise. */
  next?: Dispatch;
}

// The server validates the options themselves when they are dispatched.
const optionsSchema = is.object<Dispatch>({});

const keptSchema = is.object<Kept>({
  repo: is.optional(is.string),
  byRepo: is.record(optionsSchema),
  next: is.optional(optionsSchema),
});

const kept = persistedJson(keyFor('dispatch'), keptSchema, { byRepo: {} });

export const setNextOptions = (next?: Dispatch) => kept.set({ ...kept.get(), next });

export function useOptions(sessions: Session[] | undefined) {
  const { repo: chosen, byRepo, next } = useStore(kept);
  const { data: repos, refetch } = useRepos();
  const isKnown = (name?: string | null) => repos.some((repo) => repo.name === name && repo.state === 'ready');
  // Found once, so that a session that starts elsewhere does not move a task that is being typed.
  const latest = useRef<string>(undefined);
  if (sessions && !isKnown(latest.current))
    latest.current =
      sessions.findLast(({ repo }) => isKnown(repo))?.repo ?? repos.find(({ name }) => isKnown(name))?.name;
  const usual = chosen ?? latest.current ?? HOME;

  return {
    repos,
    next,
    setNext: setNextOptions,
    refetchRepos: refetch,
    defaultsFor: (repo = usual): Dispatch => ({ ...byRepo[repo], ...next, repo: repo || undefined }),
    chooseRepo: (repo: string) => kept.set({ ...kept.get(), repo }),
    change(repo = HOME, options: Dispatch): void {
      const { byRepo: before } = kept.get();
      kept.set({ ...kept.get(), byRepo: { ...before, [repo]: { ...before[repo], ...options } } });
    },
  };
}

/** The options that the dialog takes as plain text. */
export const TEXTS = ['model', 'subagent', 'group', 'cwd', 'base', 'name', 'branch', 'every', 'cron'] as const;

export const countOptions = (options: Dispatch) =>
  [...TEXTS, 'args', 'pr', 'trust', 'size', 'resume', 'worktree', 'coordinator'].filter(
    (key) => options[key as keyof Dispatch] !== undefined,
  ).length;
