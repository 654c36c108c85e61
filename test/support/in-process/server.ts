// The harness for tests of the server's rules. A test gets the real services and routes, on a fake machine.

import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from 'vitest';
import { createApi } from '../../../apps/server/src/create-api.ts';
import { Settings } from '../../../apps/server/src/platform/settings.ts';
import { readConfig } from '../../../packages/home/src/config.ts';
import { findHome } from '../../../packages/home/src/home.ts';
import { acceptedNotifications, newSubscriber, titleOf } from '../web-push.ts';
import { Client } from './client.ts';
import { TestDatabase } from './database.ts';
import { Machine } from './machine.ts';
import { ServerProcess } from './server-process.ts';
import { CREATOR, configText } from './settings.ts';
import { TestSession } from './test-session.ts';

export { profile } from './settings.ts';
export { expect };

/** A home and whichever server runs in it. Its requests are the owner's, as from the local CLI. */
export class TestServer extends Client {
  readonly machine = new Machine();
  readonly database = new TestDatabase();
  readonly home = findHome({ ROAM_HOME: realpathSync(mkdtempSync(join(tmpdir(), 'roam-test-'))) });
  process: ServerProcess;
  /** Is given each new server's services, before they take over the sessions. */
  beforeRecovery: ((services: ServerProcess['services']) => void) | undefined;
  private api: ReturnType<typeof createApi> | undefined;

  constructor() {
    super(() => readFileSync(this.home.ownerKey, 'utf8').trim());
    this.server = this;
    this.configure();
  }

  get services() {
    return this.process.services;
  }

  /** The routes of the running server. They are built on first use, since that takes longer than most tests do. */
  async app() {
    const options = { names: { host: 'localhost' }, address() {}, shutDown() {} };
    this.api ??= createApi(this.services, options as never).then((api) => {
      // The owner key works only on a Unix socket.
      api.app.addHook('onRequest', async ({ socket }) => {
        socket.server = { address: () => 'server.sock' };
      });
      return api;
    });
    return (await this.api).app;
  }

  /** Writes config.toml. A dispatch or a restart makes the server read it. */
  configure(settings = '', tables = ''): void {
    writeFileSync(this.home.config, configText(settings, tables));
  }

  async start(): Promise<void> {
    this.api = undefined;
    this.process = new ServerProcess(this.machine, this.database, new Settings(this.home, readConfig(this.home)));
    this.beforeRecovery?.(this.services);
    await this.machine.clock.advanceUntil(this.process.start());
    await this.letReact();
  }

  stop(): void {
    this.process.stop();
  }

  crash(): void {
    this.process.crash();
  }

  async restart(): Promise<void> {
    this.stop();
    await this.start();
  }

  /** Cuts the machine's power, and then starts a server. */
  async reboot(): Promise<void> {
    this.crash();
    await this.machine.reboot();
    await this.start();
  }

  /** Lets enough time pass for a message to be typed and answered, but not for a notification or a coordinator's news. */
  letReact(): Promise<void> {
    return this.machine.clock.advance(500);
  }

  /** Dispatches the fake agent. `options` are further fields of the request. */
  async dispatch(prompt?: string, options = {}): Promise<TestSession> {
    const { id } = await this.post('/agents', { ...CREATOR, cwd: this.home.root, prompt, ...options });
    return new TestSession(this, id);
  }

  /** Starts a session whose program is not an agent. */
  async startPlain(name: string): Promise<TestSession> {
    const { id } = await this.post('/sessions', { ...CREATOR, cwd: this.home.root, name, command: ['cat'] });
    return new TestSession(this, id);
  }

  async pairDevice(name = 'phone'): Promise<Client> {
    const { code } = await this.post('/pairings');
    return this.withToken((await this.post('/devices', { code, name })).token);
  }

  /** Pairs a phone that takes push notifications. `titles` lists what the push service has accepted for it. */
  async subscribePhone() {
    const phone = await this.pairDevice();
    const { subscription, decrypt } = newSubscriber('https://push.example.com');
    await phone.put('/push', subscription);
    const notifications = () => acceptedNotifications(this.machine.requests, decrypt);
    return Object.assign(phone, { subscription, notifications, titles: () => notifications().map(titleOf) });
  }

  /** Shares a session with its history, and joins it. */
  async inviteGuest({ id }: TestSession, role: string): Promise<Client> {
    const { url } = await this.post(`/sessions/${id}/shares`, { role, history: true });
    return this.withToken((await this.post('/guests', { secret: url.split('#')[1], name: 'Sam' })).token);
  }

  withToken(token: string | undefined): Client {
    return Object.assign(new Client(() => token), { server: this });
  }
}

/** A test fails if its server logs an error, or acts after it has stopped. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = new TestServer();
    await server.start();
    await use(server);
    rmSync(server.home.root, { recursive: true });
    expect(server.machine.faults).toEqual([]);
  },
  machine: ({ server }, use) => use(server.machine),
  clock: ({ server }, use) => use(server.machine.clock),
});
