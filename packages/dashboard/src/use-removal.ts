import { codeOf, messageOf } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import { cleanUpLines, counted, trashLines } from '@roam/protocol/work-view';
import { useRef, useState } from 'react';
import { useBackend } from './backend.ts';
import type { Item, Row } from './layout.ts';
import type { Notices } from './use-notice.ts';

export const SECOND_PRESS_MS = 2000;

/**
 * After a deletion, presses are ignored until the key has rested this long, so a held key does not hit the next row.
 */
const REPEAT_MS = 600;

export type Question =
  { type: 'group'; title: string; sessions: Session[] } | { type: 'rescue'; session: Session; error: unknown };

export type Removal = ReturnType<typeof useRemoval>;

/**
 * Handles the key that stops a session on its first press and deletes the session on its second. The key never deletes
 * unsaved work. `keys.count` is the number of keys that the user has pressed so far.
 */
export function useRemoval({ say, attempt }: Notices, keys: { count: number }) {
  const { api } = useBackend();
  const [question, ask] = useState<Question>();
  const [armedId, setArmedId] = useState<string>();
  const first = useRef<{ id: string; time: number; stopped: Promise<unknown> }>(undefined);
  const deafUntil = useRef(0);

  const stop = async ({ id, process, dormant }: Session) => {
    if (process !== 'exited' || dormant) await api('POST /sessions/:id/stop', { params: { id } });
  };
  const remove = ({ id }: Session, force = false) =>
    api('DELETE /sessions/:id', { params: { id }, query: { force }, isPatient: true });

  async function removeOne(session: Session, force: boolean, keyCount?: number): Promise<void> {
    try {
      const { cleanUp } = await remove(session, force);
      const isPlain = !cleanUp || (cleanUp.removed && !cleanUp.rescue && !cleanUp.trash);
      say({ text: `Deleted “${session.name}”.`, lines: isPlain ? undefined : cleanUpLines(cleanUp) });
    } catch (error) {
      if (codeOf(error) !== 'unsaved-work' || force) return say({ error });
      // The user has pressed other keys since, so a question now would catch a key that was meant for something else.
      if (keys.count !== keyCount)
        return say({
          text: `Kept “${session.name}”.`,
          lines: ['It has unsaved work. Delete it again to rescue that.'],
        });
      say();
      ask({ type: 'rescue', session, error });
    }
  }

  function press(item: Item | Pick<Row, 'type' | 'session'> | undefined): void {
    const now = Date.now();
    if (now < deafUntil.current) deafUntil.current = now + REPEAT_MS;
    else if (item?.type === 'header') ask({ type: 'group', title: item.title, sessions: item.sessions });
    else if (item?.type === 'row') pressOn(item.session, now);
  }

  function pressOn(session: Session, now: number): void {
    const before = first.current;
    if (before?.id === session.id && now - before.time < SECOND_PRESS_MS) {
      first.current = undefined;
      deafUntil.current = now + REPEAT_MS;
      setArmedId(undefined);
      say({ text: `Deleting “${session.name}”…` });
      const { count } = keys;
      before.stopped.then(() => removeOne(session, false, count));
      return;
    }
    const own = { id: session.id, time: now, stopped: attempt(stop(session)) };
    first.current = own;
    setArmedId(session.id);
    setTimeout(() => first.current === own && setArmedId(undefined), SECOND_PRESS_MS);
  }

  /**
   * Stops, and optionally deletes, each session. A failure does not stop the others, and is reported with its reason.
   */
  async function endAll(sessions: Session[], deletes: boolean): Promise<void> {
    ask(undefined);
    say({ text: `${deletes ? 'Deleting' : 'Stopping'} ${counted(sessions.length, 'session')}…` });
    const stops = sessions.map((session) => ({ session, stopped: Promise.allSettled([stop(session)]) }));
    const kept: string[] = [];
    const trashed: string[] = [];
    for (const { session, stopped } of stops) {
      try {
        const [outcome] = await stopped;
        if (outcome.status === 'rejected') throw outcome.reason;
        const [line, ...more] = deletes ? trashLines((await remove(session)).cleanUp?.trash ?? null) : [];
        if (line) trashed.push(`“${session.name}”: ${line}`, ...more);
      } catch (error) {
        kept.push(`Kept “${session.name}”. ${messageOf(error)}`);
      }
    }
    const text = `${deletes ? 'Deleted' : 'Stopped'} ${counted(sessions.length - kept.length, 'session')}.`;
    const lines = [...kept, ...trashed];
    say({ text, lines: lines.length > 0 ? lines : undefined });
  }

  return {
    question,
    armedId,
    press,
    endAll,
    dismiss: () => ask(undefined),
    rescue(session: Session): Promise<void> {
      ask(undefined);
      return removeOne(session, true);
    },
  };
}
