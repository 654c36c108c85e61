import { copyFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ADAPTERS } from '../../../packages/agents/src/adapters/find-adapter.ts';
import { expect } from '../../support/fixtures.ts';
import { Fleet } from '../../support/machines.ts';
import { move } from '../../support/moves.ts';
import { Checkout } from '../../support/project.ts';
import { CLIS } from './clis.ts';
import { addFiles, conformance } from './workplace.ts';

const worktreeOn = ({ home }) => join(home, 'worktrees/project/task');

/** Sets the CLI up in a home as a user would. An agent that arrives gets the login shell's variables. */
async function setUpHome(machine, { setUp, model }, checkout: string, isTrusting = true) {
  const { env, files } = setUp.launch(model.url);
  const variables = { ...env, PATH: machine.env.PATH, TMPDIR: dirname(machine.write('tmp/.keep', '')) };
  const exports = Object.entries(variables).map(([name, value]) => `export ${name}='${value}'`);
  // OpenCode does not count as signed in without a key, though its scripted provider needs none.
  if (setUp === CLIS.opencode) exports.push(`export ${setUp.signIn.variables}`);
  machine.write('.bash_profile', exports.join('\n'));
  machine.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  for (const [path, content] of Object.entries(setUp.settled(isTrusting ? [checkout, worktreeOn(machine)] : [])))
    machine.write(path, typeof content === 'string' ? content : JSON.stringify(content));
  addFiles(machine, files);
  addFiles(machine, setUp.signIn.files);
}

/** Dispatches the agent "task" on the hub, which has a machine "server" with the same CLI. */
async function startTask(roam, work, cli: string, isTrusting = true) {
  const fleet = new Fleet(roam);
  roam.cleanUps.push(() => fleet.dispose());
  const server = fleet.create();
  copyFileSync(join(roam.home, 'config.toml'), join(server.home, 'config.toml'));
  await setUpHome(roam, work, work.folder);
  await setUpHome(server, work, join(server.home, 'repos/project'), isTrusting);
  if (ADAPTERS.get(cli).extension) for (const machine of [roam, server]) await machine.ok(['profiles', 'install', cli]);

  const project = new Checkout(roam, work.folder);
  project.commit({ 'readme.md': 'A project\n' });
  project.git('clone', '--bare', '.', '../project.git');
  project.git('remote', 'add', 'origin', join(roam.folder, 'project.git'));
  await fleet.add('server', 'url', server);
  const agent = await work.run({ name: 'task' });
  await agent.ask('Remember the word quince');
  return { agent, server };
}

const promptsIn = async (roam) =>
  (await roam.json(['conversation', 'task'])).flatMap(({ type, text }) => (type === 'prompt' ? text : []));

conformance('it moves to another home and back, and goes on with its conversation', async ({ roam, work, cli }) => {
  const { agent, server } = await startTask(roam, work, cli);
  expect(await move(agent, 'server')).toMatchObject({ cwd: worktreeOn(server), state: 'completed', notes: [] });
  await agent.ask('Remember the word medlar');
  expect(work.model.lastRequest).toMatch(/word quince.*Reply 1\..*word medlar/);
  // So an idle agent needs no turn to learn of its new folder.
  expect(work.model.lastRequest).toContain(worktreeOn(server));

  expect(await move(agent, 'local')).toMatchObject({ cwd: worktreeOn(roam), state: 'completed' });
  await agent.ask('Remember the word sloe');
  expect(work.model.lastRequest).toMatch(/word quince.*word medlar.*word sloe/);
  await expect
    .poll(() => promptsIn(roam))
    .toEqual(['quince', 'medlar', 'sloe'].map((word) => `Remember the word ${word}`));

  await move(agent, 'server');
  expect(await roam.json(['rewind', 'task', '2'])).toMatchObject({ conversation: 'cut' });
  await agent.ask('What were the words?');
  expect(work.model.lastRequest).toMatch(/word quince.*word medlar/);
  expect(work.model.lastRequest).not.toContain('word sloe');
});

conformance('moved in the middle of a turn, it is told to go on', async ({ roam, work, cli }) => {
  const { agent, server } = await startTask(roam, work, cli, false);
  await agent.send('Make a medlar [shell touch medlar]');
  await agent.reaches('needs-input');
  await move(agent, 'server', { now: true });
  await expect
    .poll(
      async () => {
        const { prompt } = await agent.show();
        if (prompt) await agent.answer('approve', prompt.id).catch(() => {});
        return work.model.lastRequest;
      },
      { timeout: 60_000 },
    )
    .toMatch(new RegExp(`word quince.*Make a medlar.*You now work in ${worktreeOn(server)}.*Go on with your work`));
});

conformance('a fork moves without the agent that it was forked from', async ({ roam, work, cli }) => {
  await startTask(roam, work, cli, false);
  const fork = roam.session((await roam.json(['fork', 'task', '--name', 'fork'])).id);
  const answering = async (expected: RegExp) => {
    const { prompt } = await fork.show();
    if (prompt) await fork.answer('approve', prompt.id).catch(() => {});
    return expected.test(work.model.lastRequest) && (await fork.show()).state === 'completed';
  };
  for (const [word, to] of [['medlar', 'server'], ['sloe']]) {
    await fork.send(`Remember the word ${word}`);
    await expect.poll(() => answering(new RegExp(`word quince.*word ${word}`)), { timeout: 60_000 }).toBe(true);
    if (to) await move(fork, to);
  }
  expect(work.model.lastRequest).toMatch(/word quince.*word medlar.*word sloe/);
});
