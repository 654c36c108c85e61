// A process that plays many machines. Each joins the hub and dials in with the real dialer, and lists made-up sessions.

import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { Dialer } from '../../apps/server/src/machines/connectors/dialer.ts';
import { Clock, SYSTEM_TIME } from '../../apps/server/src/platform/clock.ts';

const clock = new Clock(SYSTEM_TIME);
const machines = [];

async function addMachine({ url, secret, status, template, sessionCount }) {
  const name = `machine-${machines.length}`;
  const sessions = Array.from({ length: sessionCount }, (_, index) => {
    const id = `m${machines.length}s${index}`;
    return { ...template, id, name: `task-${id}`, position: machines.length * sessionCount + index };
  });
  const load = { cores: 8, average: 1, freeMemoryMb: 8000, working: sessionCount, maxWorking: null };
  const answers = {
    server: status,
    health: { ok: true },
    'hub/check-in': {},
    'hub/status': { id: name, load, obstacle: null },
  };
  const server = createServer((request, response) => {
    const answer = answers[request.url.replace(/^\/api\/v1\/|\?.*/g, '')] ?? [];
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket) =>
    socket.on('message', (data) => {
      const { type } = JSON.parse(data);
      if (type === 'hello') socket.send(JSON.stringify({ type: 'sessions', version: 1, person: 'hub', sessions }));
      if (type === 'ping') socket.send('{"type":"pong"}');
    }),
  );
  function change(index, fields) {
    const frame = JSON.stringify({ type: 'session', session: Object.assign(sessions[index], fields) });
    for (const socket of sockets.clients) socket.send(frame);
  }
  machines.push({ sessions, change });

  const body = JSON.stringify({ secret, name, serverId: name, hubToken: 'none' });
  const response = await fetch(`${url}/api/v1/joins`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  const { token } = await response.json();
  new Dialer({ url, token, clock, accept: (stream) => server.emit('connection', stream) });
}

const ORDERS = {
  async grow({ count, ...options }) {
    while (machines.length < count) await addMachine(options);
  },
  /** From now on, this many sessions change their summary each second. The last session of each machine is left alone. */
  beBusy({ perSecond }) {
    let step = 0;
    setInterval(() => {
      const { sessions, change } = machines[step % machines.length];
      change(Math.floor(step / machines.length) % (sessions.length - 1), { summary: `Step ${++step}` });
    }, 1000 / perSecond);
  },
  ask({ asks }) {
    const { sessions, change } = machines.at(-1);
    const prompt = asks ? { id: `${Date.now()}`, kind: 'question', text: 'May I?', options: [] } : null;
    const fields = { state: asks ? 'needs-input' : 'working', summary: asks ? 'May I?' : 'Working', prompt };
    change(sessions.length - 1, { ...fields, unseen: asks, changedAt: new Date().toISOString() });
  },
};

process.on('message', async ({ order, ...fields }) => process.send((await ORDERS[order](fields)) ?? 'done'));
process.on('disconnect', () => process.exit());
