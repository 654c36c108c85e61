// Rewinding, forking, and keeping one of two sessions, for either dashboard.

import type { Session } from '@roam/protocol/schemas';
import type { Fork, RewindPreview } from '@roam/protocol/turns';
import { useQuery } from '@tanstack/react-query';
import { type Backend, useBackend } from './backend.ts';
import type { Notice } from './use-notice.ts';

/** A turn's number, where 0 is the start. */
export type RewindTo = number | 'undo';

const toRequest = (to: RewindTo) => (to === 'undo' ? { undo: true } : { turn: to });

export function rewindQuestion(to: RewindTo): string {
  if (to === 'undo') return 'Undo the last rewind?';
  return to === 0 ? 'Rewind to the start?' : `Rewind to the end of turn ${to}?`;
}

export function forkTitle({ name }: Session, turn: number | undefined): string {
  if (turn === undefined) return `Fork “${name}”`;
  return `Fork “${name}” from ${turn === 0 ? 'the start' : `the end of turn ${turn}`}`;
}

/** Loads what a rewind would change. `confirm` makes exactly that rewind, and loads the preview again if it is refused. */
export function useRewind({ id }: Session, to: RewindTo) {
  const { api } = useBackend();
  const request = { params: { id }, mayTakeLong: true };
  const {
    data: preview,
    error,
    refetch,
  } = useQuery({
    queryKey: ['rewind', id, to],
    queryFn: () => api('GET /sessions/:id/rewind', { ...request, query: toRequest(to) }),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
  });
  async function confirm({ checkpoint }: RewindPreview): Promise<Notice> {
    try {
      const { summary, notes } = await api('POST /sessions/:id/rewind', {
        ...request,
        body: { ...toRequest(to), confirm: checkpoint },
      });
      return { text: summary, lines: notes.filter((note) => !preview?.notes.includes(note)) };
    } catch (refusal) {
      await refetch();
      throw refusal;
    }
  }
  return { preview, error, confirm };
}

export async function forkSession({ api, env, live }: Backend, { id }: Session, choices: Fork) {
  const forked = await api('POST /sessions/:id/fork', { params: { id }, body: { env, ...choices }, mayTakeLong: true });
  live.add(forked.session);
  return forked;
}

export const keepQuestion = (kept: Session, other: Session) => `Keep “${kept.name}”, and archive “${other.name}”?`;

export const KEEP_NOTE =
  'The other agent is stopped and its worktree is removed. Its work is saved, and unarchiving brings it back.';

export async function keepOnly({ api }: Backend, kept: Session, other: Session): Promise<Notice> {
  await api('POST /sessions/:id/archive', { params: { id: other.id }, query: { force: true }, mayTakeLong: true });
  return { text: `Kept “${kept.name}”, and archived “${other.name}”.` };
}
