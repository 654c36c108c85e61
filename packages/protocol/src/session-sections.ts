// What lists call a session. Headers, counts and the `s:` filter all come from here, so that they agree.

import type { Session, State } from './schemas.ts';

/** The headers of a list that is grouped by state, in order. */
export const STATE_SECTIONS = [
  'Needs input',
  'Ready for review',
  'Working',
  'At prompt',
  'Idle',
  'Failed',
  'Completed',
  'Stopped',
] as const;
export type StateSection = (typeof STATE_SECTIONS)[number];

const RESTING_SECTIONS = { idle: 'Idle', failed: 'Failed', completed: 'Completed', stopped: 'Stopped' } as const;

/** Whether the session is a shell that waits for a command. Its `state` is `running`, as for any live program. */
export const isAtPrompt = ({ state, shell }: Session) => state === 'running' && shell?.command === null;

export function sectionOf(session: Session): StateSection {
  const { state, process, readyForReview } = session;
  if (state === 'needs-input') return 'Needs input';
  if (isAtPrompt(session)) return 'At prompt';
  if (state === 'working' || state === 'running') return 'Working';
  if (readyForReview) return 'Ready for review';
  return state === 'waiting' || process === 'sleeping' ? 'Working' : RESTING_SECTIONS[state];
}

/** Whether the session is a scheduled agent that has nothing to report, and waits for its next run. */
export const isSleeping = ({ state, process }: Session) =>
  process === 'sleeping' && (state === 'completed' || state === 'idle');

const hasState = (wanted: State) => (session: Session) => session.state === wanted;

const FILTERS = {
  running: hasState('running'),
  working: (session: Session) => sectionOf(session) === 'Working',
  'needs-input': hasState('needs-input'),
  waiting: hasState('waiting'),
  idle: hasState('idle'),
  completed: hasState('completed'),
  failed: hasState('failed'),
  stopped: hasState('stopped'),
  blocked: hasState('needs-input'),
  review: ({ readyForReview }: Session) => readyForReview,
  merged: ({ merged }: Session) => merged,
  unseen: ({ unseen }: Session) => unseen,
  sleeping: isSleeping,
  'at-prompt': isAtPrompt,
  archived: ({ archivedAt }: Session) => Boolean(archivedAt),
} satisfies Record<State, unknown> & Record<string, (session: Session) => boolean>;

/** The values of the `s:` filter. A value finds every session that a list shows under that word. */
export const STATE_FILTERS = new Map<string, (session: Session) => boolean>(Object.entries(FILTERS));

/** Each count is the number of sessions that the filter of the same name finds. */
export const countStates = (sessions: Session[]) => ({
  needsInput: sessions.filter(FILTERS['needs-input']).length,
  review: sessions.filter(FILTERS.review).length,
  working: sessions.filter(FILTERS.working).length,
  failed: sessions.filter(FILTERS.failed).length,
});
