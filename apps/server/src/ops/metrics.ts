import { readdirSync } from 'node:fs';
import type { Home } from '@roam/home/home';
import { VERSION } from '@roam/home/version';
import { STATES } from '@roam/protocol/states';
import { Counter, Gauge, Registry } from 'prom-client';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Api } from '../api/api.ts';
import type { Machines } from '../machines/machines.ts';
import { currentState, type StateSources } from '../view/state-facts.ts';
import type { Alerts } from './alerts.ts';
import { freeBytes } from './disk.ts';

interface MetricsDeps extends StateSources {
  home: Home;
  agents: AgentRegistry;
  alerts: Alerts;
  machines: Machines;
}

/**
 * Returns the function that reads the metrics, in Prometheus's text format. No label holds a session's name or any
 * other user text.
 */
export function collectMetrics(api: Api, deps: MetricsDeps): () => Promise<string> {
  const { home, agents, inbox, processes, alerts, machines } = deps;
  const registry = new Registry();
  const registers = [registry];

  function gauge(name: string, help: string, read: () => number): void {
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  }
  const sumOverAgents = (count: (agent: SessionAgent) => number | boolean) => () =>
    agents.all().reduce((total, agent) => total + Number(count(agent)), 0);

  new Gauge({ name: 'roam_build_info', help: 'The version of the server.', labelNames: ['version'], registers }).set(
    { version: VERSION },
    1,
  );
  new Gauge({
    name: 'roam_sessions',
    help: 'Sessions, by state.',
    labelNames: ['state'],
    registers,
    collect() {
      for (const state of STATES) this.set({ state }, 0);
      for (const agent of agents.all()) this.inc({ state: currentState(deps, agent).state });
    },
  });
  gauge(
    'roam_sessions_alive',
    'Sessions whose program is running.',
    sumOverAgents(({ session }) => session.isAlive),
  );
  gauge(
    'roam_messages_waiting',
    'Messages that no agent has taken yet.',
    sumOverAgents((agent) => inbox.undelivered(agent).length),
  );
  gauge(
    'roam_processes_running',
    "Sessions' background processes.",
    sumOverAgents(({ session }) => processes.runningFor(session.id).length),
  );
  gauge('roam_machines', 'The machines of this hub.', () => machines.all().length);
  gauge(
    'roam_machines_unreachable',
    'The machines that this hub cannot reach.',
    () => machines.all().filter(({ isReachable }) => !isReachable).length,
  );
  gauge('roam_sockets_open', 'WebSockets of clients.', () => api.rateLimits.socketCount);
  gauge('roam_alerts', 'Ongoing server problems, such as a full disk.', () => alerts.all.length);
  gauge('roam_disk_free_bytes', "Free space on the home's disk.", () => freeBytes(home.root));

  const responses = new Counter({
    name: 'roam_http_responses_total',
    help: 'HTTP responses, by status.',
    labelNames: ['code'],
    registers,
  });
  api.app.addHook('onResponse', async (_, { statusCode }) => responses.inc({ code: statusCode }));

  // prom-client's default metrics would start timers that cannot be stopped, and it counts descriptors only on Linux.
  gauge('process_start_time_seconds', 'When the server started.', () => Math.round(performance.timeOrigin / 1000));
  new Counter({
    name: 'process_cpu_seconds_total',
    help: "The server's CPU time.",
    registers,
    collect() {
      const { user, system } = process.cpuUsage();
      this.reset();
      this.inc((user + system) / 1e6);
    },
  });
  gauge('process_resident_memory_bytes', "The server's memory.", () => process.memoryUsage().rss);
  gauge('process_open_fds', "The server's open descriptors.", () => readdirSync('/dev/fd').length);
  gauge('nodejs_heap_size_used_bytes', "The server's JavaScript heap.", () => process.memoryUsage().heapUsed);

  return () => registry.metrics();
}
