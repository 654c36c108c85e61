import { getPriority } from 'node:os';
import type { Location } from '../../ops/address/listen.ts';
import type { Alerts } from '../../ops/alerts.ts';
import type { Audit } from '../../sessions/audit.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Processes } from '../../teams/processes/processes.ts';
import type { Api } from '../api.ts';

export interface ControlParts {
  version: string;
  location: Location;
  sessions: Sessions;
  audit: Audit;
  processes: Processes;
  alerts: Alerts;
  /** Throws if a new server could not start. */
  checkRestart(): void;
  shutDown(restart: boolean): void;
}

export function controlRoutes(
  api: Api,
  { version, location, sessions, audit, processes, alerts, checkRestart, shutDown }: ControlParts,
): void {
  const stopAll = () => [
    ...sessions.all().map((session) => session.stop()),
    ...processes.all().map(({ id }) => processes.kill(id, { by: 'the owner, who stopped every session' })),
  ];

  api.route('GET /health', ({ query }) => ({
    ok: true as const,
    time: query.time ? api.requestKeys.clock.now() : undefined,
  }));
  api.route('GET /server', () => ({
    pid: process.pid,
    url: location.url,
    version,
    host: location.host,
    port: location.port,
    niceness: getPriority(),
    alerts: alerts.all,
  }));
  api.route('POST /server/stop', async ({ body, reply, principal }) => {
    if (body.restart) checkRestart();
    for (const { id, isAlive } of body.stopSessions ? sessions.all() : [])
      if (isAlive) audit.record(id, principal, 'stopped', 'with the server');
    // The caller may be inside one of the sessions, and so be gone before the reply.
    const replied = new Promise((resolve) => reply.raw.on('close', resolve));
    replied.then(() => stopped).then(() => shutDown(body.restart ?? false));
    const stopped = api.drain().then(() => Promise.allSettled(body.stopSessions ? stopAll() : []));
    for (const outcome of await stopped) if (outcome.status === 'rejected') throw outcome.reason;
    return {};
  });
}
