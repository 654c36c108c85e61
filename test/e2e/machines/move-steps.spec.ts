// The two ends of a move, with the test as their hub. move.spec.ts has the journeys through a real hub.

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/move-steps.ts';
import { isAlive } from '../../support/processes.ts';
import { Checkout } from '../../support/project.ts';
import { CHECKOUT } from '../../support/roam.ts';

const tar = createRequire(join(CHECKOUT, 'apps/server/package.json'))('tar-stream');

async function entriesOf(bytes: Buffer) {
  const extract = tar.extract();
  extract.end(gunzipSync(bytes));
  const entries = [];
  for await (const entry of extract) entries.push({ ...entry.header, content: await buffer(entry) });
  return entries;
}

async function packageOf(entries) {
  const pack = tar.pack();
  for (const { content = '', size: _, pax: __, ...header } of entries)
    header.type === 'symlink' ? pack.entry(header) : pack.entry(header, content);
  pack.finalize();
  return gzipSync(await buffer(pack));
}

const withText = (entries, name: string, change: (text: string) => string) =>
  entries.map((entry) => (entry.name === name ? { ...entry, content: change(`${entry.content}`) } : entry));

/** Nothing of a refused agent may stay on the target. */
async function expectNoTrace(target) {
  const list = (folder) => (existsSync(join(target.home, folder)) ? readdirSync(join(target.home, folder)) : []);
  await expect.poll(() => ['sessions', 'moves', 'worktrees/app'].flatMap(list)).toEqual([]);
  expect(await target.sessions()).toEqual([]);
  const clone = new Checkout(target, join(target.home, 'repos/app'));
  await expect
    .poll(() => clone.git('for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/roam'))
    .toBe('refs/heads/main');
}

test.describe('@nightly', () => {
  test('a frozen session refuses changes, and nothing starts it', async ({ project, scripted, byHand }) => {
    const agent = await project.run({ name: 'task' });
    const move = byHand(agent);
    await move.pack();
    const changes = [
      () => agent.send('more'),
      () => agent.respawn(),
      () => agent.stop(),
      () => agent.remove({ force: true }),
      () => agent.update({ name: 'other' }),
      () => agent.share(),
      () => agent.commit({ message: 'Late' }),
      () => project.roam.proc('true', { session: agent.id }),
      () => project.roam.api.post(`/sessions/${agent.id}/archive?force=true`),
      () => project.roam.api.post(`/sessions/${agent.id}/rewind`, { turn: 0 }),
    ];
    for (const change of changes) expect(await refusal(change())).toContain('"task" is moving to there');
    expect(scripted.launches(agent)).toHaveLength(1);

    expect(await move.end('given-up')).toMatchObject({ status: 'stayed' });
    expect(await agent.ask('more')).toMatchObject({ outcome: 'completed' });
    expect(await refusal(move.release())).toContain('Its source was restarted');
  });

  test('a source that is killed before the release resumes the agent, with its turn and its services', async ({
    roam,
    project,
    scripted,
    byHand,
  }) => {
    const agent = await project.run({ name: 'task' });
    const service = await roam.proc('sleep 600', { session: agent.id, service: true, name: 'dev' });
    await agent.send('[hold never]');
    const move = byHand(agent);
    await move.pack({ now: true });
    expect(isAlive(service.pid)).toBe(false);
    await roam.killServer();
    await roam.up();

    expect(await scripted.hears(agent, 'That did not happen')).toContain('Go on with your work');
    await agent.becomes({ move: null, process: 'alive', processes: 1 });
    expect(await refusal(move.release())).toContain('Its source was restarted');
  });

  test('a released agent stays frozen through restarts, and the loss of the database', async ({
    roam,
    project,
    scripted,
    byHand,
  }) => {
    const agent = await project.run({ name: 'task' });
    const move = byHand(agent);
    await move.pack();
    await move.release();
    await roam.killServer();
    expect(await move.end('given-up')).toMatchObject({ status: 'released' });

    await roam.down();
    for (const file of ['roam.db', 'roam.db-wal', 'roam.db-shm']) rmSync(join(roam.home, file), { force: true });
    expect(await refusal(agent.respawn())).toContain('is moving');
    expect(scripted.launches(agent)).toHaveLength(1);
  });

  test('a target that is killed before the agent has arrived refuses it, and keeps nothing', async ({
    other,
    otherScripted,
    project,
    byHand,
  }) => {
    const agent = await project.run({ name: 'task' });
    agent.tree.write({ 'draft.txt': 'unsaved' });
    const prepared = byHand(agent);
    await prepared.prepare(await prepared.pack());
    await prepared.release();
    await other.killServer();
    expect(await prepared.start()).toMatchObject({ status: 'refused' });
    await expectNoTrace(other);
    await prepared.end('refused');

    other.write('state/config.toml', otherScripted.profile('scripted', '', ['--start-after', 'never']));
    const onTrial = byHand(agent);
    await onTrial.prepare(await onTrial.pack());
    await onTrial.release();
    const starting = onTrial.start().catch(() => {});
    await expect.poll(() => otherScripted.launches()).toHaveLength(1);
    await other.killServer();
    await starting;
    expect(await onTrial.start()).toMatchObject({ status: 'refused' });
    expect(isAlive(otherScripted.launches()[0].pid)).toBe(false);
    await expectNoTrace(other);
    await onTrial.end('refused');
    expect(await agent.ask('[run cat draft.txt]')).toMatchObject({ reply: 'unsaved' });
  });

  test('an arrival outlasts a restart, and a file that was changed meanwhile is rescued', async ({
    roam,
    other,
    project,
    byHand,
  }) => {
    const agent = await project.run({ name: 'task' });
    const move = byHand(agent);
    await move.prepare(await move.pack());
    await move.release();
    expect(await move.start()).toMatchObject({ status: 'arrived' });
    await other.killServer();
    expect(await move.start({ giveUp: true })).toMatchObject({ status: 'arrived' });

    agent.tree.write({ 'late.txt': 'late' });
    expect((await move.end('arrived')).notes.join()).toContain('refs/roam/rescue/task');
    expect(project.main.git('show', 'refs/roam/rescue/task:late.txt')).toBe('late');
    expect(await roam.sessions()).toEqual([]);
    expect(await other.session(agent.id).ask('hello')).toMatchObject({ outcome: 'completed' });
  });

  test("the package has neither the session's environment nor its token, and no history that the target has", async ({
    project,
    scripted,
    byHand,
  }) => {
    project.main.commit({ 'large.bin': randomBytes(500_000) });
    project.main.git('push');
    scripted.configure('', 'env = { PROFILE_KEY = "from-the-profile" }');
    const agent = await project.run({ name: 'task', env: { MY_KEY: 'from-the-shell' } });
    await agent.ask('hello');
    const bytes = await byHand(agent).pack();
    const { env } = scripted.launches(agent)[0];
    for (const secret of [env.MY_KEY, env.PROFILE_KEY, env.ROAM_TOKEN])
      expect(gunzipSync(bytes).includes(secret)).toBe(false);
    expect(bytes.length).toBeLessThan(100_000);
  });

  test('the target takes nothing from a package that is not for this agent', async ({
    other,
    otherScripted,
    project,
    byHand,
  }) => {
    const neighbour = await otherScripted.ready({ name: 'neighbour' });
    const { id: messageId } = await neighbour.ask('mine');
    const agent = await project.run({ name: 'task' });
    const own = await agent.ask('hello');
    await agent.share();
    const outside = join(other.folder, 'outside');
    mkdirSync(outside);

    async function attempt(change) {
      const move = byHand(agent);
      try {
        await move.prepare(await packageOf(change(await entriesOf(await move.pack()))));
        await move.release();
        return await move.start();
      } catch (error) {
        return { status: 'refused', reason: error.message };
      } finally {
        await move.endOnTarget();
        await move.end('refused');
      }
    }
    const adding =
      (...more) =>
      (entries) => [...entries, ...more];
    const refused = [
      [adding({ name: '../../../../outside/file', content: 'x' }), 'it has a file named'],
      [adding({ name: `${outside}/file`, content: 'x' }), 'it has a file named'],
      [adding({ name: 'files/.git/hooks/pre-commit', content: 'x' }), 'it has a file named'],
      [
        adding({ name: 'files/link', type: 'symlink', linkname: outside }, { name: 'files/link/file', content: 'x' }),
        'behind a link',
      ],
      [adding({ name: 'session/link', type: 'symlink', linkname: outside }), 'not a regular file'],
      [
        (entries) =>
          withText(entries, 'rows.jsonl', (text) =>
            text.replace(/"conversation":\{"id":"[^"]+"/, '"conversation":{"id":"--yolo"'),
          ),
        "conversation's id",
      ],
      [(entries) => withText(entries, 'rows.jsonl', (text) => `${text}["messages",{"id":1}]\n`), 'a row of "messages"'],
      [(entries) => withText(entries, 'rows.jsonl', (text) => text.replace(own.id, messageId)), 'UNIQUE'],
      [
        (entries) => withText(entries, 'manifest.json', (text) => text.replace('"base":"main"', '"base":"--force"')),
        'name of a branch',
      ],
    ];
    for (const [change, reason] of refused) expect((await attempt(change)).reason).toContain(reason);
    expect(await other.sessions()).toHaveLength(1);

    const ignored = (entries) => [
      ...withText(
        withText(entries, 'rows.jsonl', (text) =>
          text.replaceAll(agent.id, neighbour.id).replace('"ancestors":[]', `"ancestors":["${neighbour.id}"]`),
        ),
        'manifest.json',
        (text) =>
          text
            .replace(/"cwd":"([^"]+)"/, '"cwd":"$1/../../../../outside"')
            .replace('"folderName":"task"', '"folderName":"../../task"'),
      ),
      { name: 'conversation/named-.bashrc', content: 'x' },
      { name: 'session/agent-files/settings.json', content: 'x' },
    ];
    expect(await attempt(ignored)).toMatchObject({ status: 'arrived' });
    expect(await other.show(agent.id)).toMatchObject({
      cwd: join(other.home, 'worktrees/app/task'),
      startedBy: null,
      shares: 0,
    });
    expect(await neighbour.messages()).toMatchObject([{ text: 'mine' }]);
    expect(readdirSync(outside)).toEqual([]);
    expect(existsSync(join(other.folder, '.bashrc'))).toBe(false);
    expect(existsSync(join(other.home, 'sessions', agent.id, 'agent-files/settings.json'))).toBe(false);
  });
});
