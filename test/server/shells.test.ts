// What a shell runs, and which folder it is in.

import { expect, type TestServer, test } from '../support/in-process/server.ts';

async function startShell(server: TestServer) {
  const { machine } = server;
  const session = await server.startPlain('shell');
  const holder = machine.runningHolder(session.id);
  const { pid } = holder;
  const run = (...command: string[]) => machine.foregrounds.set(pid, { pid: pid + 1, parent: pid, command });
  const showPrompt = (folder = '/home') => {
    machine.foregrounds.set(pid, { pid, parent: 1, command: ['-bash'] });
    machine.folders.set(pid, folder);
    holder.draw(`${folder}$ `);
  };
  showPrompt();
  await machine.clock.advance('1m');
  return { session, holder, run, showPrompt };
}

test('a shell is followed through its input and output', async ({ server, clock }) => {
  const { session, run, showPrompt } = await startShell(server);
  expect(session.view).toMatchObject({ state: 'running', shell: { command: null, cwd: '/home' } });
  run('make', 'all');
  await session.type('Enter');
  await clock.advance('1s');
  expect(session.view).toMatchObject({ state: 'running', shell: { command: ['make', 'all'], cwd: '/home' } });
  await clock.advance('5h');
  showPrompt('/srv');
  await clock.advance('1s');
  expect(session.view.shell).toEqual({ command: null, cwd: '/srv' });
  await session.exit(0);
  expect(session.view.shell).toBeNull();
});

test('a command is seen even if it starts late and prints nothing', async ({ server, clock }) => {
  const { session, run } = await startShell(server);
  await session.type('Enter');
  await clock.advance('2s');
  run('sleep', '60');
  await clock.advance('1m');
  expect(session.view.shell.command).toEqual(['sleep', '60']);
  run('make', '-s');
  await clock.advance('2m');
  expect(session.view.shell.command).toEqual(['make', '-s']);
});

test('a shell that is busy with its built-in commands is not at its prompt', async ({ server, machine, clock }) => {
  const { session, holder } = await startShell(server);
  const commandAfter = async (bracketedPaste: boolean, state: string, shell = 'bash') => {
    machine.foregrounds.set(holder.pid, { pid: holder.pid, parent: 1, state, command: [shell] });
    holder.bracketedPaste = bracketedPaste;
    await session.type('Enter');
    await clock.advance('1s');
    return session.view.shell.command;
  };
  expect(await commandAfter(true, 'busy')).toBeNull();
  expect(await commandAfter(false, 'sleeping')).toBeNull();
  machine.terminalModes.set(holder.pid, { readsLines: true, echoes: true });
  expect(await commandAfter(false, 'sleeping')).toEqual(['bash']);
  expect(await commandAfter(false, 'sleeping', 'dash')).toBeNull();
  expect(await commandAfter(false, 'busy', 'dash')).toEqual(['dash']);
});

test('an idle shell is not polled, and a silent command hardly', async ({ server, machine, clock }) => {
  const { session, run } = await startShell(server);
  machine.foregroundReads = 0;
  await clock.advance('10h');
  expect(machine.foregroundReads).toBe(0);
  run('vim');
  await session.type('Enter');
  await clock.advance('10h');
  expect(machine.foregroundReads).toBeLessThan(20);
});

test('steady output slows the checks down, and its end is still seen', async ({ server, machine, clock }) => {
  const { session, holder, run, showPrompt } = await startShell(server);
  run('make');
  machine.foregroundReads = 0;
  for (let line = 0; line < 600; line++) {
    holder.draw(`line ${line}`);
    await clock.advance(100);
  }
  expect(machine.foregroundReads).toBeLessThan(40);
  showPrompt();
  await clock.advance('4s');
  expect(session.view.shell.command).toBeNull();
});

test('a new server knows at once what a shell runs', async ({ server }) => {
  const { session, run } = await startShell(server);
  server.stop();
  run('make');
  await server.start();
  expect(session.view.shell).toEqual({ command: ['make'], cwd: '/home' });
});

test('a shell beside a shell starts in its present folder, if that still exists', async ({ server }) => {
  const { session, showPrompt } = await startShell(server);
  showPrompt('/usr');
  expect((await server.post(`${session.path}/shell`, {})).cwd).toBe('/usr');
  server.machine.missing.add('/no/such/folder');
  showPrompt('/no/such/folder');
  expect((await server.post(`${session.path}/shell`, {})).cwd).toBe(session.view.cwd);
});

test('a dispatched agent is never checked', async ({ server, machine, clock }) => {
  const agent = await server.dispatch('A task');
  await clock.advance('1m');
  expect([agent.view.shell, machine.foregroundReads]).toEqual([null, 0]);
});

test('a guest learns nothing of what a shell runs, and an agent only the program', async ({ server, clock }) => {
  const { session, run } = await startShell(server);
  server.services.sessions.find(session.id).update({ group: 'team' });
  const agent = await server.dispatch('A task', { group: 'team' });
  const guest = await server.inviteGuest(session, 'drive');
  run('curl -u me:hunter2', '--token', 'hunter2');
  await session.type('Enter');
  await clock.advance('1s');

  expect((await guest.get(session.path)).shell).toBeNull();
  expect((await agent.api.get(session.path)).shell.command).toEqual(['curl']);
  for (const client of [guest, agent.api]) expect(await client.get('/sessions?filter=hunter2')).toEqual([]);
  expect(await server.get('/sessions?filter=hunter2')).toHaveLength(1);
});
