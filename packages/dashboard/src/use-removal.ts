import { errorCode, errorMessage } from '@roam/protocol/errors';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { type Client, cleanUpLines, pluralize, trashLines } from '@roam/protocol/work-text';
import { useRef, useState } from 'react';
import { archiveSession } from './archive-session.ts';
import { obstacleToStopping } from './availability.ts';
import { useBackend } from './backend.ts';
import type { Item, Row } from './layout.ts';
import type { Notices } from './use-notice.ts';

export const SECOND_PRESS_MS = 2000;

/** After a deletion, the key is ignored until it has rested this long, so that holding it deletes only one row. */
const REPEAT_MS = 600;

export type RemovalConfirmation =
  { type: 'group'; title: string; sessions: Session[] } | { type: 'rescue'; session: Session; error: unknown };

const needsStop = ({ process, dormant }: Session) => process !== 'exited' || dormant !== null;

/** What a second press does to the session. Merged work is archived, so that its history is kept. */
export const secondPressVerb = ({ merged }: Session) => (merged ? 'archives' : 'deletes');

export type Removal = ReturnType<typeof useRemoval>;

/**
 * Handles the key that stops a session on its first press and deletes or archives it on its second. The key never
 * deletes unsaved work. `keys.count` is the number of keys that the user has pressed so far.
 */
export function useRemoval({ show, attempt }: Notices, keys: { count: number }, client: Client = 'cli') {
  const { api } = useBackend();
  const [question, setQuestion] = useState<RemovalConfirmation>();
  // The session that a second press would delete.
  const [armedId, setArmedId] = useState<string>();
  // What the latest first press has achieved so far. `ended` means that there was nothing to stop.
  const [stopping, setStopping] = useState<{ session: Session; status: 'asked' | 'stopped' | 'ended' }>();
  const firstPress = useRef<{ id: string; time: number; stopped: Promise<unknown> }>(undefined);
  const ignoreUntil = useRef(0);

  const stop = async (session: Session) => {
    if (needsStop(session)) await api('POST /sessions/:id/stop', { params: { id: session.id } });
  };
  const remove = ({ id }: Session, force = false) =>
    api('DELETE /sessions/:id', { params: { id }, query: { force }, mayTakeLong: true });

  async function removeOne(session: Session, force: boolean, keyCount?: number): Promise<void> {
    try {
      const { cleanUp } = await remove(session, force);
      const needsNoDetails = !cleanUp || (cleanUp.removed && !cleanUp.rescue && !cleanUp.trash);
      show({
        text: `Deleted “${qualifiedName(session)}”.`,
        lines: needsNoDetails ? undefined : cleanUpLines(cleanUp, client),
      });
    } catch (error) {
      if (errorCode(error) !== 'unsaved-work' || force) return show({ error });
      // The user has pressed other keys since, so a question now would catch a key that was meant for something else.
      if (keys.count !== keyCount)
        return show({
          text: `Kept “${qualifiedName(session)}”.`,
          lines: ['It has unsaved work. Delete it again to rescue the work and remove the session.'],
        });
      show();
      setQuestion({ type: 'rescue', session, error });
    }
  }

  function press(item: Item | Pick<Row, 'type' | 'session'> | undefined): void {
    const now = Date.now();
    if (now < ignoreUntil.current) ignoreUntil.current = now + REPEAT_MS;
    else if (item?.type === 'header') setQuestion({ type: 'group', title: item.title, sessions: item.sessions });
    else if (item?.type === 'row') pressOn(item.session, now);
  }

  function pressOn(session: Session, now: number): void {
    const obstacle = obstacleToStopping(session);
    if (obstacle) {
      show({ text: `${obstacle}, so it cannot be stopped or deleted now.` });
      return;
    }
    const previous = firstPress.current;
    if (previous?.id === session.id && now - previous.time < SECOND_PRESS_MS) {
      firstPress.current = undefined;
      ignoreUntil.current = now + REPEAT_MS;
      setArmedId(undefined);
      setStopping(undefined);
      show({ text: `${session.merged ? 'Archiving' : 'Deleting'} “${qualifiedName(session)}”…` });
      const { count } = keys;
      previous.stopped.then(() =>
        session.merged ? attempt(archiveSession(api, session, false).then(show)) : removeOne(session, false, count),
      );
      return;
    }
    setStopping({ session, status: needsStop(session) ? 'asked' : 'ended' });
    const stopped = stop(session).then(() => {
      if (needsStop(session) && firstPress.current === thisPress) setStopping({ session, status: 'stopped' });
    });
    const thisPress = { id: session.id, time: now, stopped: attempt(stopped) };
    firstPress.current = thisPress;
    setArmedId(session.id);
    setTimeout(() => firstPress.current === thisPress && setArmedId(undefined), SECOND_PRESS_MS);
  }

  /** Stops, and optionally deletes, each session. Failures are reported, and do not affect the other sessions. */
  async function stopOrDeleteAll(sessions: Session[], deletes: boolean): Promise<void> {
    setQuestion(undefined);
    show({ text: `${deletes ? 'Deleting' : 'Stopping'} ${pluralize(sessions.length, 'session')}…` });
    const stops = sessions.map((session) => ({ session, stopped: Promise.allSettled([stop(session)]) }));
    const failures: string[] = [];
    const trashed: string[] = [];
    for (const { session, stopped } of stops) {
      try {
        const [outcome] = await stopped;
        if (outcome.status === 'rejected') throw outcome.reason;
        const [line, ...more] = deletes ? trashLines((await remove(session)).cleanUp?.trash ?? null, client) : [];
        if (line) trashed.push(`“${qualifiedName(session)}”: ${line}`, ...more);
      } catch (error) {
        failures.push(`Kept “${qualifiedName(session)}”. ${errorMessage(error)}`);
      }
    }
    const text = `${deletes ? 'Deleted' : 'Stopped'} ${pluralize(sessions.length - failures.length, 'session')}.`;
    const lines = [...failures, ...trashed];
    show({ text, lines: lines.length > 0 ? lines : undefined });
  }

  return {
    question,
    armedId,
    stopping,
    press,
    stopOrDeleteAll,
    dismiss: () => setQuestion(undefined),
    rescue(session: Session): Promise<void> {
      setQuestion(undefined);
      show({ text: `Deleting “${qualifiedName(session)}”…` });
      return removeOne(session, true);
    },
  };
}
