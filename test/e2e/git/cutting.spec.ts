// What rewinds and forks leave in an agent CLI's store. The scripted agent stands in for Claude Code.

import { randomUUID } from 'node:crypto';
import { appendFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test as base } from '../../support/project.ts';
import { withTurns } from '../../support/turns.ts';

const NIGHTLY = { tag: '@nightly' };

const transcriptPath = ({ cwd, conversation }) =>
  `.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}/${conversation}.jsonl`;
const promptRecord = (cwd: string, content: string) =>
  `${JSON.stringify({ type: 'user', uuid: randomUUID(), cwd, timestamp: new Date(), message: { content } })}\n`;

const test = base.extend({
  /** Starts the agent "task", which has two turns. The second one commits. */
  async start({ roam, project, scripted }, use) {
    scripted.configure('', scripted.profile('imitator', 'app = "scripted"\nhooks = "claude"'));
    await use(async (fields = {}) => {
      const agent = withTurns(roam, await project.run({ name: 'task', agent: 'imitator', ...fields }));
      const { conversation: original, cwd } = await agent.show();
      const transcript = roam.write(transcriptPath({ cwd, conversation: original }), '');
      for (const content of ['echo one > one.txt', 'git add --all; git commit -qm One']) {
        appendFileSync(transcript, promptRecord(cwd, content));
        await agent.works(content);
      }
      const saved = () =>
        readdirSync(dirname(dirname(transcript)), { recursive: true, encoding: 'utf8' })
          .filter((path) => path.endsWith('.jsonl'))
          .map((path) => basename(path, '.jsonl'));
      return Object.assign(agent, { original, saved });
    });
  },
});

test(
  'the conversation that a rewind left is not offered while its session is archived',
  NIGHTLY,
  async ({ roam, start }) => {
    const task = await start({ worktree: false });
    const { session } = await task.rewind({ turn: 1, force: true });
    await roam.ok(['archive', 'task', '--force']);
    const { conversations } = await roam.api.post('/conversations/search', {});
    expect(conversations.map(({ id }) => id)).toEqual([session.conversation]);
    expect(await refusal(roam.dispatch({ agent: 'imitator', resume: task.original }))).toContain('in a rewind');
  },
);

test('an undo does not enter a conversation that another session has adopted', NIGHTLY, async ({ project, start }) => {
  const task = await start();
  await task.rewind({ turn: 1 });
  await project.run({ agent: 'imitator', resume: task.original, force: true });
  const { conversation, session } = await task.rewind({ undo: true });
  expect(conversation).toBe('cut');
  expect(task.saved()).toContain(session.conversation);
  expect(session.conversation).not.toBe(task.original);
});

test(
  'a rewind that fails deletes its cut, and an undo that fails keeps the original',
  NIGHTLY,
  async ({ project, start }) => {
    const task = await start();
    const lock = '.git/refs/heads/roam/task.lock';
    project.main.write({ [lock]: '' });
    expect(await refusal(task.rewind({ turn: 1 }))).toContain('failed part of the way');
    expect(task.saved()).toEqual([task.original]);

    project.main.sh(`rm ${lock}`);
    await task.reaches('idle', 'completed');
    await task.rewind({ turn: 1 });
    project.main.write({ [lock]: '' });
    expect(await refusal(task.rewind({ undo: true }))).toContain('failed part of the way');
    expect(task.saved()).toContain(task.original);
  },
);

test('a fork that loses its name at the last moment deletes its cut', NIGHTLY, async ({ roam, project, start }) => {
  const task = await start();
  const [entered, go] = ['entered', 'go'].map((name) => join(roam.folder, name));
  const hook = `#!/bin/sh\ntouch ${entered}; until test -e ${go}; do sleep 0.02; done\n`;
  project.main.write({ '.git/hooks/post-checkout': hook }, 0o755);
  const forking = roam.refused(['fork', 'task', '--name', 'other']);
  await expect.poll(() => readdirSync(roam.folder)).toContain('entered');
  await roam.shell('other');
  roam.write('go', '');
  expect(await forking).toContain('already goes by');
  expect(task.saved()).toEqual([task.original]);
});

test('a fork that is rewound to its start is told again where it works', NIGHTLY, async ({ roam, scripted, start }) => {
  await start();
  const { id, cwd } = await roam.json(['fork', 'task', '--turn', '1']);
  const fork = withTurns(roam, roam.session(id));
  await fork.reaches('completed');
  expect((await fork.rewind({ turn: 0 })).conversation).toBe('cut');
  await expect.poll(() => scripted.prompts(fork)).toEqual([expect.stringContaining(cwd), expect.stringContaining(cwd)]);
  await fork.reaches('completed');
  expect((await fork.rewind({ undo: true })).conversation).toBe('cut');
});

test(
  'a fork that is rewound to its start gets its hand-over again',
  NIGHTLY,
  async ({ roam, project, scripted, start }) => {
    await start();
    await withTurns(roam, await project.run({ name: 'source' })).works('echo quince > word.txt');
    const { id } = await roam.json(['fork', 'source', '--agent', 'imitator']);
    const fork = withTurns(roam, roam.session(id));
    await fork.reaches('completed');
    const session = await fork.show();
    roam.write(transcriptPath(session), promptRecord(session.cwd, 'The hand-over'));
    expect((await fork.rewind({ turn: 0 })).conversation).toBe('cut');
    await expect.poll(() => scripted.prompts(fork)).toEqual(Array(2).fill(expect.stringContaining('echo quince')));
  },
);
