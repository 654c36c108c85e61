// The present server takes over the holders and runners that a release started.

import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../support/fixtures.ts';
import { mcpClient } from '../support/mcp.ts';
import { isAlive, parentOf } from '../support/processes.ts';
import { COUNTER, expectCounting, type Roam, waitFor } from '../support/roam.ts';
import { test } from '../support/scripted.ts';
import { CURRENT_PROGRAM, forEachRelease, type Release } from './releases.ts';

const parentCommandOf = (pid: number) =>
  execFileSync('ps', ['-ww', '-o', 'args=', '-p', `${parentOf(pid)}`], { encoding: 'utf8' });

/** Stops the release's server, does `meanwhile`, and starts the present one. */
async function upgrade(roam: Roam, meanwhile = async () => {}) {
  await roam.ok(['down']);
  await meanwhile();
  roam.program = CURRENT_PROGRAM;
  await roam.ok(['up']);
}

/** Checks that the program is still the child of a holder or a runner of the release. */
const expectHeldBy = (release: Release, { pid }) => expect(parentCommandOf(pid)).toContain(release.folder);

forEachRelease((release) => {
  test("a shell in the release's holder shows its command and its folder", async ({ roam }) => {
    roam.program = release.program;
    const shell = await roam.shell('work');
    await roam.session('work').keys(`cd /usr; sh -c '${waitFor('~/go')}'; cd /`, 'Enter');
    await upgrade(roam);
    expectHeldBy(release, shell);
    await roam.becomes('work', { shell: { command: ['sh', '-c', waitFor('~/go')], cwd: '/usr' } });
    roam.write('go', '');
    await roam.becomes('work', { shell: { command: null, cwd: '/' } });
  });

  test("a shell in the release's holder can be read, typed into, resized, stopped and respawned", async ({ roam }) => {
    roam.program = release.program;
    const shell = await roam.shell('work');
    await roam.ok(['keys', 'work', 'kept=yes; seq -f "before %.0f" 200', 'Enter']);
    await roam.shows('work', 'before 200');
    await roam.start('counter', COUNTER);
    const brief = await roam.start('brief', `${waitFor('go')}; echo last words; exit 3`);
    await upgrade(roam, async () => {
      roam.write('go', '');
      await expect.poll(() => isAlive(brief.pid)).toBe(false);
    });

    expect(await roam.ended('brief')).toMatchObject({ state: 'failed', exitCode: 3 });
    expect(await roam.logs('brief')).toContain('last words');
    expect(await roam.show('work')).toMatchObject({ state: 'running', pid: shell.pid });
    expectHeldBy(release, shell);
    const counted = expectCounting(await roam.logs('counter'), 'count ');
    await expect.poll(async () => expectCounting(await roam.logs('counter'), 'count ')).toBeGreaterThan(counted);

    const terminal = roam.inTerminal(['attach', 'work'], { cols: 90, rows: 20 });
    await terminal.shows('before 200');
    terminal.type('echo "kept=$kept" $(stty size)\r');
    await terminal.shows('kept=yes 20 90');
    terminal.resize(70, 15);
    await roam.becomes('work', { cols: 70, rows: 15 });
    await roam.ok(['send', 'work', 'stty size']);
    await terminal.shows('15 70');
    expect(await roam.json(['search', 'before 17', 'work', '--limit', '1'])).toMatchObject([{ text: 'before 17' }]);

    const guest = await roam.guest('work', 'Sam');
    await (await guest.attach(shell.id)).shows('15 70');
    expect(await guest.text('GET', `/sessions/${shell.id}/logs`)).not.toContain('before 17');

    expect(await roam.json(['stop', 'work'])).toMatchObject({ state: 'stopped' });
    expect(isAlive(shell.pid)).toBe(false);
    const respawned = await roam.json(['respawn', 'work']);
    expect(parentCommandOf(respawned.pid)).not.toContain(release.folder);
    await roam.ok(['send', 'work', 'echo $((6 * 7))']);
    await roam.shows('work', '42');
    expect(expectCounting(await roam.logs('work'), 'before ')).toBe(200);
  });

  test("an agent in the release's holder keeps its dialog, messages, hooks, tools and conversation", async ({
    roam,
    scripted,
  }) => {
    roam.program = release.program;
    scripted.keepToRelease();
    scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks']));
    const agent = await scripted.dispatch({ agent: 'hooked', prompt: 'Ask first [permission]' });
    const before = await agent.reaches('needs-input');
    await agent.send('Queued before');
    const tools = await mcpClient(roam, scripted.as(agent));
    await upgrade(roam);

    await agent.becomes({ state: 'needs-input', pid: before.pid, prompt: before.prompt, inbox: { waiting: 1 } });
    expectHeldBy(release, before);
    await agent.answer('approve', before.prompt.id);
    expect(await agent.ask('[run echo Sent after]')).toMatchObject({ outcome: 'completed' });
    expect(scripted.prompts(agent)).toEqual(['Ask first [permission]', 'Queued before', '[run echo Sent after]']);
    const conversation = await (await roam.device()).json('GET', `/sessions/${agent.id}/conversation`);
    expect(conversation.source).toBe('hooks');
    const replies = conversation.entries.filter(({ type }) => type === 'reply').map(({ text }) => text.trim());
    expect(replies).toEqual(['You chose: Yes', 'Done.', 'Sent after']);

    // The release's `roam mcp` lives as long as its agent does.
    await tools.ok('proc_run', { shellLine: 'echo from a tool', name: 'job' });
    await scripted.hears(agent, 'from a tool');
    await agent.send('[hold for-ever]');
    await scripted.hears(agent, 'for-ever');
    await agent.reaches('working');
    expect(await agent.interrupt()).toMatchObject({ state: 'idle' });

    await agent.stop();
    expect(isAlive(before.pid)).toBe(false);
    await agent.respawn();
    expect(await agent.ask('Once more')).toMatchObject({ outcome: 'completed' });
    expect(scripted.launches(agent).at(-1).args.join(' ')).toContain(`--resume ${before.conversation}`);
  });

  test("processes in the release's runners are logged, killed, and reported when they end", async ({
    roam,
    scripted,
  }) => {
    roam.program = release.program;
    scripted.keepToRelease();
    const agent = await scripted.ready();
    const start = (name: string, line: string) => roam.proc(line, { name, session: agent.id });
    const early = await start('early', `${waitFor('go')}; echo ended unseen`);
    const late = await start('late', `echo one; ${waitFor('finish')}; echo two; echo trouble >&2; exit 4`);
    const endless = await start('endless', 'sleep 600');
    await upgrade(roam, async () => {
      roam.write('go', '');
      await expect.poll(() => isAlive(early.pid)).toBe(false);
    });

    await roam.procBecomes('early', { status: 'completed', exitCode: 0 });
    await scripted.hears(agent, '| ended unseen');
    await roam.procBecomes('late', { status: 'running', pid: late.pid });
    expectHeldBy(release, late);
    const follower = roam.follow(['proc', 'logs', 'late', '-f']);
    await expect.poll(() => follower.stdout).toBe('one\n');
    roam.write('finish', '');
    await follower.exit;
    expect(follower.stdout).toBe('one\ntwo\n');
    expect(await roam.ok(['proc', 'logs', 'late', '--stderr'])).toBe('trouble\n');
    await scripted.hears(agent, /"late".*failed, exit code 4/);

    expect(await roam.json(['proc', 'kill', 'endless'])).toMatchObject({ status: 'killed' });
    expect(isAlive(endless.pid)).toBe(false);
  });

  test("the release's service restarts into the present build once that is installed", async ({ roam }) => {
    const installed = join(roam.folder, 'roam');
    symlinkSync(release.program[1], installed);
    roam.program = [process.execPath, installed];
    const keeper = await roam.service();
    const shell = await roam.shell('work');
    const before = await roam.json(['status']);
    expect(before.version).toBe(release.version);

    rmSync(installed);
    symlinkSync(CURRENT_PROGRAM[1], installed);
    const after = await roam.replaces(before.pid);
    expect(after).toMatchObject({ version: (await roam.ok(['--version'])).trim(), port: before.port });
    await roam.kill(after.pid);
    await roam.replaces(after.pid);
    expect(keeper.child.exitCode, "the release's keeper goes on").toBeNull();
    expectHeldBy(release, shell);
    await roam.ok(['send', 'work', 'echo $((6 * 7))']);
    await roam.shows('work', '42');
  });
});
