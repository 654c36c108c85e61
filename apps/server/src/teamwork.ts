// Wires together the capabilities that agents use: processes, teams, tickets and go-ahead questions.

import type { createCompany } from './company.ts';
import { localRunners } from './host/runners.ts';
import { tellCoordinators } from './notifications/coordinator-news.ts';
import { limitNotice } from './notifications/notices.ts';
import { tellOfStalls } from './notifications/stalls.ts';
import { Asks } from './teams/asks.ts';
import { Processes } from './teams/processes/processes.ts';
import { Teams } from './teams/teams.ts';
import { Tickets } from './teams/tickets.ts';
import { limitWakeups } from './teams/wakeups.ts';
import type { createWorkforce, WorkforceParts } from './workforce.ts';

export function createTeamwork(
  { home, database, sessions, log, inBundle }: WorkforceParts,
  { occupants, inbox, settings, attention }: ReturnType<typeof createWorkforce>,
  { audit, delivery }: ReturnType<typeof createCompany>,
) {
  const onFault = (err: unknown) => log.error({ err }, 'could not tell an agent');
  const parts = { database, sessions, occupants, inbox, settings, audit, onFault };
  const processes = new Processes({ ...parts, runners: localRunners(home, inBundle('runner.cjs')) });
  const teams = new Teams({
    ...parts,
    onLimit(session, text) {
      attention.mark(session, true);
      delivery.send(limitNotice(session, text));
    },
  });
  const tickets = new Tickets({ ...parts, teams });
  const asks = new Asks(parts);
  limitWakeups({ ...parts, asks });

  /** Call once states are known and the server listens, since news may start an agent. */
  function open(): void {
    processes.recover();
    tellCoordinators({ ...parts, teams, tickets });
    tellOfStalls({ ...parts, teams });
  }
  return { processes, teams, tickets, asks, open };
}
