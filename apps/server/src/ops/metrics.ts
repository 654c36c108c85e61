import { readdirSync } from 'node:fs';
import type { Home } from '@roam/home/home';
import { VERSION } from '@roam/home/version';
import { STATES } from '@roam/protocol/states';
import type { Api } from '../api/api.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import type { Alerts } from './alerts.ts';
import { freeBytes } from './disk.ts';

export interface MetricParts {
  home: Home;
  sessions: Sessions;
  alerts: Alerts;
}

/** One value, or one for each label as it is written. No label holds anyone's text. */
type Values = number | [labels: string, value: number][];

function metric(name: string, help: string, values: Values): string {
  const lines =
    typeof values === 'number' ? [`${name} ${values}`] : values.map(([labels, value]) => `${name}{${labels}} ${value}`);
  return [
    `# HELP ${name} ${help}`,
    `# TYPE ${name} ${name.endsWith('_total') ? 'counter' : 'gauge'}`,
    ...lines,
    '',
  ].join('\n');
}

/** Gives the function that reads the metrics, in Prometheus's text format. */
export function collectMetrics(api: Api, { home, sessions, alerts }: MetricParts): () => string[] {
  const answers = new Map<number, number>();
  api.app.addHook(
    'onResponse',
    async (_, { statusCode }) => void answers.set(statusCode, (answers.get(statusCode) ?? 0) + 1),
  );

  return () => {
    const all = sessions.all().map((session) => session.describe());
    const sum = (count: (session: (typeof all)[number]) => number | boolean) =>
      all.reduce((total, session) => total + Number(count(session)), 0);
    const { user, system } = process.cpuUsage();
    const { rss, heapUsed } = process.memoryUsage();
    return [
      metric('roam_build_info', 'The version of the server.', [[`version="${VERSION}"`, 1]]),
      metric(
        'roam_sessions',
        'Sessions, by state.',
        STATES.map((state) => [`state="${state}"`, sum((session) => session.state === state)]),
      ),
      metric(
        'roam_sessions_alive',
        'Sessions whose program is running.',
        sum(({ endedAt }) => endedAt === null),
      ),
      metric(
        'roam_messages_waiting',
        'Messages that no agent has taken yet.',
        sum(({ inbox }) => inbox.waiting),
      ),
      metric(
        'roam_processes_running',
        "Sessions' background processes.",
        sum(({ processes }) => processes),
      ),
      metric('roam_sockets_open', 'WebSockets of clients.', api.allowances.sockets),
      metric('roam_alerts', 'Faults of the server that last, such as a full disk.', alerts.all.length),
      metric('roam_disk_free_bytes', "Free space on the home's disk.", freeBytes(home.root)),
      metric(
        'roam_http_responses_total',
        'Answers, by status.',
        [...answers].map(([code, count]) => [`code="${code}"`, count]),
      ),
      metric('process_start_time_seconds', 'When the server started.', Math.round(performance.timeOrigin / 1000)),
      metric('process_cpu_seconds_total', "The server's CPU time.", (user + system) / 1e6),
      metric('process_resident_memory_bytes', "The server's memory.", rss),
      metric('process_open_fds', "The server's open descriptors.", readdirSync('/dev/fd').length),
      metric('nodejs_heap_size_used_bytes', "The server's JavaScript heap.", heapUsed),
    ];
  };
}
