// Wires together the capabilities that make sessions into workers.

import type { Config } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import type { FastifyBaseLogger } from 'fastify';
import { ROAM_ITSELF } from './access/principal.ts';
import { Occupants } from './agents/agent-registry.ts';
import { writeScripts } from './agents/hook-files.ts';
import { Inbox } from './agents/inbox/inbox.ts';
import { messageTable } from './agents/inbox/message-table.ts';
import { Uploads } from './agents/inbox/uploads.ts';
import { stopIdleAgents } from './agents/scheduling/idle-stop.ts';
import { Starter } from './agents/scheduling/launch-queue.ts';
import { Schedules } from './agents/scheduling/schedules.ts';
import { Limits } from './agents/scheduling/usage-limits.ts';
import { writeSummaries } from './agents/summaries/summaries.ts';
import { warnOfDoubts } from './agents/version-warnings.ts';
import type { SessionHost } from './host/holders/host.ts';
import type { Database } from './platform/database/database.ts';
import { perSessionTable } from './platform/database/tables.ts';
import { Settings } from './platform/settings.ts';
import type { Sessions } from './sessions/session-registry.ts';
import { Attention } from './view/unread-state.ts';

export interface WorkforceParts {
  home: Home;
  config: Config;
  database: Database;
  sessions: Sessions;
  host: SessionHost;
  log: FastifyBaseLogger;
  inBundle(name: string): string;
}

const CONTINUE = {
  sender: ROAM_ITSELF,
  text: 'The usage limit has reset. Continue where you left off.',
  isUrgent: true,
} as const;

/** The order matters: each capability sees a look, and describes a session, after those that were made before it. */
export function createWorkforce({ home, config, database, sessions, host, log, inBundle }: WorkforceParts) {
  const onFault = (err: unknown) => log.error({ err }, "could not do an agent's errand");
  try {
    writeScripts(home, inBundle);
  } catch (error) {
    onFault(error);
  }

  const settings = new Settings(home, config);
  sessions.limit = () => settings.config.max_sessions;
  const table = perSessionTable(database, 'agents');
  const occupants = new Occupants(sessions, { table, settings, host, log });
  const limits = new Limits(database, occupants, settings);
  writeSummaries({ sessions, occupants, settings, modelProgram: inBundle('summary-model.js'), log });
  const limitOn = limits.holding.bind(limits);
  const inbox = new Inbox(sessions, occupants, { table: messageTable(database), limitOn, onFault });
  sessions.extend({ describe: (session) => limits.describe(session) });
  const schedules = new Schedules(database, sessions, occupants, inbox, onFault);
  const starter = new Starter(sessions, occupants, settings, limits, onFault);
  warnOfDoubts(sessions, occupants, host);
  stopIdleAgents({ sessions, occupants, settings, host, onFault });
  const attention = new Attention(database, sessions, occupants, onFault);
  const uploads = new Uploads(home);
  sessions.extend({ describe: () => undefined, release: ({ id }) => uploads.forget(id) });

  limits.on('reached', (limit) => log.warn(limit, 'usage limit reached'));
  limits.on('changed', (occupant) => {
    inbox.nudge(occupant);
    occupants.announce(occupant);
  });
  limits.on('may-continue', (occupant) => {
    const isAsked = inbox.open(occupant).some(({ text }) => text === CONTINUE.text);
    if (!isAsked) inbox.send(occupant, CONTINUE);
  });

  async function recover(): Promise<void> {
    await sessions.recover();
    starter.markLost();
    await occupants.recover();
    inbox.recover();
    limits.recover();
    await uploads.recover(onFault).catch(onFault);
  }
  return { sessions, settings, table, occupants, limits, inbox, schedules, starter, attention, uploads, recover };
}
