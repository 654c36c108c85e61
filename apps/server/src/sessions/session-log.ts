import type { Logger } from '../platform/log.ts';
import type { SessionRegistry } from './session-registry.ts';

/** Logs when sessions are made, end and are removed. Names are left out, because a name may come from a private prompt. */
export function logSessions(sessions: SessionRegistry, log: Logger): void {
  sessions.on('added', ({ id }) => log.info({ session: id }, 'session made'));
  sessions.on('archived', ({ id }) => log.info({ session: id }, 'session archived'));
  sessions.on('unarchived', ({ id }) => log.info({ session: id }, 'session unarchived'));
  sessions.on('removed', ({ id }) => log.info({ session: id }, 'session removed'));
  sessions.onEach((session) =>
    session.on('ended', () => {
      const { run, exitCode, stopRequested: stopped } = session.record;
      log.info({ session: session.id, run, exitCode, stopped }, 'session ended');
    }),
  );
}
