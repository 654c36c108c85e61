// Sessions are made, used and removed. SESSIONS says how many.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import WebSocket from 'ws';
import { expect } from '../support/fixtures.ts';
import { processesIn } from '../support/processes.ts';
import { test } from '../support/scripted.ts';

const SESSIONS = Number(process.env.SESSIONS ?? 60);
const WARM_UP = 20;
const AT_ONCE = 4;

/** The server's classes that have an instance for each session or client. */
const PER_SESSION = [
  'ManagedSession',
  'SessionAgent',
  'DeliveryQueue',
  'AgentStateTracker',
  'HolderLink',
  'FrameSocket',
  'Broadcaster',
];

/** Starts the server with an inspector, through which its heap is read. */
async function inspectedServer(roam) {
  const args = ['--inspect=127.0.0.1:0', roam.program[1], 'serve', '--background'];
  const server = spawn(roam.program[0], args, {
    env: roam.env,
    cwd: roam.folder,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const [url] = /ws:\S+/.exec((await once(server.stderr, 'data'))[0]);
  await once(server.stdio[3], 'data');

  async function heap() {
    const inspector = new WebSocket(url);
    await once(inspector, 'open');
    inspector.send(JSON.stringify({ id: 1, method: 'HeapProfiler.takeHeapSnapshot' }));
    let json = '';
    await new Promise((resolve) =>
      inspector.on('message', (data) => {
        const { id, params } = JSON.parse(data);
        if (id) resolve();
        else json += params.chunk ?? '';
      }),
    );
    inspector.terminate();
    const { snapshot, nodes, strings } = JSON.parse(json);
    const {
      node_fields: fields,
      node_types: [types],
    } = snapshot.meta;
    const found = { bytes: 0, timers: 0, classes: new Set<string>() };
    for (let at = 0; at < nodes.length; at += fields.length) {
      const [type, name, size] = ['type', 'name', 'self_size'].map((field) => nodes[at + fields.indexOf(field)]);
      // Compiled code is left out, since it grows as the compiler warms up even if nothing leaks.
      if (types[type] !== 'code') found.bytes += size;
      const className = strings[name].replace(/^_/, '');
      if (types[type] === 'object' && className === 'Timeout') found.timers++;
      if (types[type] === 'object' && PER_SESSION.includes(className)) found.classes.add(className);
    }
    return found;
  }
  return { pid: server.pid, heap };
}

test('sessions that are made and removed leave no process, descriptor, socket, row or memory behind', async ({
  roam,
  scripted,
}) => {
  test.skip(process.platform !== 'linux');
  const server = await inspectedServer(roam);
  const device = await roam.device();

  async function use(number: number, whileInUse?) {
    const { env } = roam;
    const isAgent = number % 4 === 0;
    const command = ['sh', '-c', `seq 500; echo end; ${number % 2 ? 'sleep 600 & cat' : 'read line'}`];
    const { id } = await (isAgent
      ? device.json('POST', '/agents', { env, prompt: '[permission]' })
      : device.json('POST', '/sessions', { env, command }));
    const client = await device.attach(id);
    await client.shows(isAgent ? 'May I?' : 'end');
    client.send({ type: 'input', kind: 'key', seq: 1 }, '\r');
    await device.text('GET', `/sessions/${id}/logs`);
    if (number % 10 === 0) await device.json('POST', '/processes', { session: id, shellLine: 'sleep 600' });
    if (number % 10 === 1) await device.json('POST', `/sessions/${id}/shares`, {});
    await whileInUse?.();
    await device.json('DELETE', `/sessions/${id}?force=true`);
    await client.closed;
  }
  async function useMany(count: number) {
    let next = 0;
    const worker = async () => {
      while (next < count) await use(next++);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, worker));
    // Timers hold an ended session for some seconds, and the server keeps idle connections for a little over a minute.
    await expect
      .poll(async () => [...(await server.heap()).classes], { timeout: 90_000, intervals: [3000] })
      .toEqual([]);
    const read = async (name) => Number(new RegExp(`^${name} (.+)`, 'm').exec(await device.text('GET', '/metrics'))[1]);
    const { bytes, timers } = await server.heap();
    return { heap: bytes, timers, rss: await read('process_resident_memory_bytes') };
  }
  const descriptors = () => readdirSync(`/proc/${server.pid}/fd`).length;

  await use(4, async () =>
    expect([...(await server.heap()).classes].sort(), 'the names are right').toEqual(PER_SESSION.toSorted()),
  );
  const before = { ...(await useMany(WARM_UP)), descriptors: descriptors() };
  const after = await useMany(SESSIONS);

  await expect.poll(descriptors).toBeLessThanOrEqual(before.descriptors);
  expect(processesIn(roam.folder)).toEqual([server.pid]);
  for (const folder of ['sessions', 'processes']) expect(readdirSync(join(roam.home, folder))).toEqual([]);
  const database = new Sqlite(join(roam.home, 'roam.db'), { readonly: true });
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const growing = tables.filter((table) => database.prepare(`SELECT count(*) FROM ${table}`).pluck().get() > 1);
  database.close();
  expect(growing).toEqual([]);
  console.log(`${SESSIONS} sessions, ${scripted.launches().length} of them agents:`, {
    before,
    after: { ...after, descriptors: descriptors() },
  });
  // A few instances come and go. The test fails only if one is left for each session.
  expect(after.timers - before.timers).toBeLessThan(SESSIONS / 4);
  expect(after.heap - before.heap).toBeLessThan(2 * 2 ** 20);
});
