// One script, written for a release's CLI, runs against the present server: with that CLI, and with the present one.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../support/fixtures.ts';
import { APP_URL, test } from '../support/github.ts';
import { mcpClient } from '../support/mcp.ts';
import { Checkout } from '../support/project.ts';
import { receiver } from '../support/push.ts';
import { BASH, type Roam } from '../support/roam.ts';
import { lostFields } from './json-fields.ts';
import { documentedCommands } from './manual.ts';
import { CURRENT_PROGRAM, forEachRelease, type Release } from './releases.ts';
import { breakingChanges } from './schema-changes.ts';

/** These commands are left out, because they take over a terminal or do not go through the server. */
const NOT_IN_THE_SCRIPT = [
  ...['agents', 'attach', 'mcp', 'serve', 'up', 'restart', 'backup', 'restore', 'doctor'],
  ...['service', 'service install', 'service uninstall', 'proc', 'ticket', 'repo'],
];

/** Runs commands that must succeed, with `--json` wherever the release documented it, and keeps what they print. */
function recorder(release: Release, roam: Roam) {
  const commands = documentedCommands(release);
  const printed: Record<string, unknown[]> = {};
  async function run(name: string, args: string[] = [], options = {}) {
    const isJson = commands.find((command) => command.name === name).flags.some(({ usage }) => usage === '--json');
    const text = await roam.ok([...name.split(' '), ...(isJson ? ['--json'] : []), ...args], options);
    const value = isJson ? JSON.parse(text) : text;
    printed[name] = [...(printed[name] ?? []), value];
    return value;
  }
  return { run, printed };
}

type Run = ReturnType<typeof recorder>['run'];

async function useSessions(run: Run) {
  const line = 'seq -f "row %.0f" 50; cat';
  const { id } = await run('new', ['-d', '--name', 'a', '--group', 'g', '--size', '60x10', '--', 'sh', '-c', line]);
  await expect.poll(() => run('logs', [id, '--all'])).toMatch(/^row 1\n.*row 50/s);
  await run('keys', [id, 'typed', 'Enter']);
  await expect.poll(async () => (await run('screen', [id])).lines).toContain('typed');
  await run('rename', [id, 'rows']);
  for (const name of ['pin', 'unpin', 'mute', 'unmute', 'open', 'stop']) await run(name, ['rows']);
  expect(await run('ls', ['g:g'])).toMatchObject([{ id, name: 'rows', state: 'stopped' }]);
  expect(await run('search', ['row 17', id, '--newest', '--limit', '1'])).toMatchObject([{ row: 16 }]);
  expect(await run('export', [id])).toContain('row 50');
  await run('shell', [id, '-d', '--', 'true']);
  await run('prune', ['--older-than', '30d', '--dry-run']);
  expect(await run('respawn', [id])).toMatchObject({ run: 2 });
  await run('rm', [id, '--force']);
}

async function useAgent(run: Run, scripted): Promise<string> {
  await run('profiles');
  await run('profiles install', ['gemini']);
  const { id } = await run('run', ['--group', 'team', '--model', 'large', 'Ask first [permission]']);
  const { prompt } = await run('wait', [id, '--for', 'needs-input', '--timeout', '60s']);
  await run('explain', [id]);
  await run('mail cancel', [(await run('send', [id, 'Never mind'])).id]);
  await run('answer', [id, '--approve', '--dialog', prompt.id]);
  expect(await run('send', [id, '--wait', '--stdin'], { input: 'Go on' })).toMatchObject({ reply: 'Done.' });
  await run('send', [id, '[hold for-ever]']);
  await run('wait', [id, '--for', 'working']);
  await run('interrupt', [id]);
  expect(await run('mail', [id])).toHaveLength(4);

  const asAgent = scripted.as({ id });
  await run('proc run', ['--name', 'job', '--service', '--', 'sh', '-c', 'echo up; sleep 600'], asAgent);
  await expect.poll(() => run('proc logs', ['job'])).toBe('up\n');
  expect(await run('proc ls', ['--for', id])).toMatchObject([{ status: 'running', owner: { id } }]);
  await run('proc kill', ['job']);
  expect(await run('proc show', ['job'])).toMatchObject({ status: 'killed' });

  const ticket = await run('ticket new', ['Add a cart', '--group', 'team']);
  await run('ticket assign', [ticket.id, id]);
  await run('ticket report', [ticket.id, 'The tests pass'], asAgent);
  await run('ticket verify', [ticket.id]);
  await run('ticket reopen', [ticket.id, 'They fail']);
  expect((await run('ticket show', [ticket.id])).history).toHaveLength(5);
  expect(await run('ticket ls', ['--status', 'open'])).toHaveLength(1);
  for (const verdict of ['asks approve', 'asks deny'])
    await run(verdict, [(await run('ask', ['Deploy?'], asAgent)).id, 'A note']);
  expect(await run('asks')).toHaveLength(2);
  return id;
}

async function useDraft(run: Run) {
  const { id } = await run('run');
  await run('wait', [id, '--for', 'idle']);
  await run('keys', [id, 'A draft']);
  await expect.poll(() => run('screen', [id])).toMatchObject({ draft: 'A draft' });
  await run('mail release', [(await run('send', [id, 'And more'])).id]);
}

async function useAccess(run: Run, id: string, elsewhere: object) {
  const { device } = await run('login', [(await run('pair')).url], elsewhere);
  expect(await run('show', [id], elsewhere)).toMatchObject({ id });
  expect(await run('devices')).toMatchObject([{ id: device.id }]);
  await run('devices revoke', [device.id]);
  await run('logout', [], elsewhere);

  const share = await run('share', [id, '--role', 'suggest', '--expires', '2h', '--history']);
  await run('login', [share.url, '--name', 'Sam'], elsewhere);
  for (const decision of ['proposals drop', 'proposals accept'])
    await run(decision, [(await run('propose', [id, 'Add a test'], elsewhere)).id]);
  await run('proposals', [id]);
  await run('logout', [], elsewhere);
  expect(await run('shares')).toMatchObject([{ id: share.id }]);
  await run('shares revoke', [share.id]);
  expect(await run('audit', [id])).toContainEqual(expect.objectContaining({ action: 'proposed' }));
}

async function useRepository(run: Run, roam: Roam, github) {
  await run('repo add', [APP_URL]);
  expect(await run('repo ls')).toMatchObject([{ name: 'app' }]);
  const name = `change-${github.pulls.length}`;
  const { id, worktree } = await run('run', ['--repo', 'app', '--name', name]);
  await run('wait', [id, '--for', 'idle']);
  new Checkout(roam, worktree.path).write({ [name]: 'hello\n' });
  expect((await run('diff', [id, '--stat'])).files).toMatchObject([{ path: name }]);
  await run('commit', [id, '-m', 'Greet']);
  await run('push', [id]);
  await run('pr', [id, '--title', 'Greet the user']);
  github.pulls.at(-1).checks = [{ name: 'tests', conclusion: 'FAILURE' }];
  await run('fix', [id]);
  await run('wait', [id, '--for', 'completed']);
  github.pulls.at(-1).checks = [{ name: 'tests', conclusion: 'SUCCESS' }];
  await run('merge', [id, '--squash']);
  expect(github.remote.git('show', `main:${name}`)).toBe('hello');
  await run('worktrees');
  await run('rm', [id, '--force', '--keep-worktree']);
  expect(await run('worktrees prune')).toMatchObject([{ removed: true }]);
  await run('repo rm', ['app']);
}

async function useServer(run: Run) {
  await run('status');
  await run('notifications test');
  expect(await run('notifications')).toMatchObject([{ kind: 'webhook', failure: null }]);
  expect(await run('completions', ['bash'])).toContain('complete');
  expect(await run('service print', ['systemd'])).toContain('ExecStart');
  await run('down', ['--stop-sessions']);
}

forEachRelease((release) => {
  test("a script runs with the release's CLI and the present one, which prints every field that it did", async ({
    roam,
    scripted,
    github,
  }) => {
    test.slow();
    scripted.keepToRelease();
    const webhook = await receiver(roam);
    const elsewhere = { env: { ROAM_HOME: join(roam.folder, 'elsewhere') } };
    async function runScript(program: string[]) {
      scripted.configure(`webhook = { url = "${webhook.url}" }`);
      await roam.ok(['up']);
      roam.program = program;
      const { run, printed } = recorder(release, roam);
      try {
        await useSessions(run);
        await useAccess(run, await useAgent(run, scripted), elsewhere);
        await useDraft(run);
        await useRepository(run, roam, github);
        await useServer(run);
      } finally {
        roam.program = CURRENT_PROGRAM;
      }
      rmSync(roam.home, { recursive: true });
      return printed;
    }

    const released = await runScript(release.program);
    const present = await runScript(CURRENT_PROGRAM);
    expect(lostFields(released, present)).toEqual([]);
    const unused = documentedCommands(release).filter(({ name }) => !(name in released));
    expect(unused.map(({ name }) => name).sort()).toEqual(NOT_IN_THE_SCRIPT.toSorted());
  });

  test("the release's attach and dashboard work with the present server", async ({ roam }) => {
    await roam.start('work', BASH);
    const dashboard = roam.terminal([...release.program, 'agents']);
    await dashboard.shows('work');
    const terminal = roam.terminal([...release.program, 'attach', 'work'], { cols: 90, rows: 20 });
    await terminal.shows('ready$');
    terminal.type('stty size\r');
    await terminal.shows('20 90');
    await roam.ok(['restart']);
    await roam.ok(['keys', 'work', 'echo $((6 * 7))', 'Enter']);
    await terminal.shows('42');
    await roam.ok(['rename', 'work', 'renamed']);
    await dashboard.shows('renamed');
    terminal.type('\x1c');
    expect(await terminal.exited).toMatchObject({ exitCode: 0 });
  });

  test('every MCP tool keeps its input, and every metric its name', async ({ roam, other }) => {
    async function describe(server: Roam) {
      const metrics = await (await server.device()).text('GET', '/metrics');
      const { tools } = await (await mcpClient(server, server)).client.listTools();
      return {
        metrics: metrics.match(/^# TYPE .+/gm),
        tools: { properties: Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema])) },
      };
    }
    other.program = release.program;
    const [released, present] = [await describe(other), await describe(roam)];
    expect(released.tools.properties).toHaveProperty('proc_run');
    expect(breakingChanges(released.tools, present.tools, 'input', 'tools')).toEqual([]);
    expect(present.metrics).toEqual(expect.arrayContaining(released.metrics));
  });
});
