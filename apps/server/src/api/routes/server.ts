import { getPriority } from 'node:os';
import { Readable } from 'node:stream';
import { readConfig } from '@roam/home/config';
import { VERSION } from '@roam/home/version';
import { RoamError } from '@roam/protocol/errors';
import { actorOf } from '../../access/principal.ts';
import { type PruneDeps, prune, pruneLimits } from '../../actions/prune.ts';
import { isSameSecret } from '../../platform/secrets.ts';
import type { Audit } from '../../sessions/audit.ts';
import { type Api, bearerToken } from '../api.ts';

interface ServerRouteDeps extends PruneDeps {
  audit: Audit;
  alerts: { readonly all: string[] };
  address(): { url: string; host: string; port: number };
  /** The metrics, in Prometheus's text format. */
  readMetrics(): Promise<string>;
  /** Stops this server, and with `restart` starts another. */
  shutDown(restart: boolean): void;
}

/** The routes about the server itself. */
export function serverRoutes(api: Api, deps: ServerRouteDeps): void {
  const { sessions, processes, settings, audit, alerts, clock } = deps;

  api.route('GET /health', ({ query }) => ({ ok: true as const, time: query.time ? clock.steadyNow() : undefined }));

  api.route('GET /server', () => ({
    ...deps.address(),
    pid: process.pid,
    version: VERSION,
    niceness: getPriority(),
    alerts: alerts.all,
  }));

  const stopEverything = () => [
    ...sessions.all().map((session) => session.stop()),
    ...processes.all().map(({ id }) => processes.kill(id, { by: 'the owner, who stopped every session' })),
  ];

  api.route('POST /server/stop', async ({ body, reply, principal }) => {
    // This throws for a broken config.toml, with which the next server could not start.
    if (body.restart) readConfig(settings.home);
    for (const { id, isAlive } of body.stopSessions ? sessions.all() : [])
      if (isAlive) audit.record(id, actorOf(principal), 'stopped', 'with the server');

    const stopped = api.drain().then(() => Promise.allSettled(body.stopSessions ? stopEverything() : []));
    // The caller may be inside one of the sessions, and so be gone before the reply. The server shuts down either way.
    const closed = new Promise((resolve) => reply.raw.on('close', resolve));
    Promise.all([closed, stopped]).then(() => deps.shutDown(body.restart ?? false));
    for (const outcome of await stopped) if (outcome.status === 'rejected') throw outcome.reason;
    return {};
  });

  // `metrics_token` opens only this route, so that a monitoring system never holds a token that gives it a shell.
  api.route(
    'GET /metrics',
    async () => Readable.from([await deps.readMetrics()]),
    (request) => {
      const expected = settings.config.metrics_token;
      return expected !== undefined && isSameSecret(bearerToken(request) ?? '', expected);
    },
  );

  api.route('POST /prune', ({ body }) => {
    settings.reload();
    const limits = pruneLimits(body, settings);
    if (limits.length > 0) return prune(deps, limits, body.dryRun);
    throw new RoamError(
      'bad-request',
      'Pruning needs an age or a size.',
      'Give --older-than or --max-size-mb, or set [prune] in config.toml.',
    );
  });
}
