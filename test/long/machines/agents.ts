// Agents that are dispatched, sent messages and moved, all through the hub.

import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/expect.ts';
import { Checkout } from '../../support/project.ts';
import { linesOf } from './counters.ts';
import type { HubClient } from './hub-client.ts';
import type { Server, Servers } from './servers.ts';

/** The agent holds a lock that all machines share, for as long as its process exists. So no overlap is too short to see. */
const WITH_LOCK = `exec 9>> "$0/$ROAM_SESSION.lock"
  flock -n 9 || echo "$ROAM_SESSION $(date -u +%FT%T.%3NZ)" >> "$0/overlaps"
  exec "$@"`;

/** After these errors, a request may or may not have taken effect. */
const UNANSWERED = ['maybe-done'];
const MOVE_ERRORS = [...UNANSWERED, 'machine-unreachable', 'move-failed', 'moving', 'refused'];
/** An agent that is always moving takes messages more slowly than they come. */
const MAX_WAITING = 8;
const SETTLE = { timeout: 120_000 };

/** What a worktree has that is not on the remote, apart from the file that the agent writes. */
const workIn = (tree: Checkout) => ({
  ...{ head: tree.head, branch: tree.git('branch', '--show-current') },
  status: tree.git('status', '--porcelain', '--', ':!prompts.txt'),
  files: tree.sh('cksum shared.txt staged.txt large.bin'),
});

export class Agents {
  /** How each request has ended: `done`, or the code of its error. */
  readonly outcomes = { messages: [], dispatches: [], moves: [] };
  readonly witness: string;
  private readonly client: HubClient;
  private readonly servers: Servers;

  /** Call this before the servers start. */
  static install({ hub, all }: Servers) {
    const program = hub.roam.write('witnessed-agent.mjs', readFileSync(new URL('agent.ts', import.meta.url)));
    const { folder } = hub.roam;
    for (const { name, roam } of all) {
      const command = ['sh', '-c', WITH_LOCK, folder, process.execPath, program, join(folder, 'witness'), name];
      const profile = `[agents.witnessed]
        command = ${JSON.stringify(command)}
        new_args = ["--new", "{conversation}"]
        resume_args = ["--resume", "{conversation}"]
        conversation_files = ["~/{conversation}.said"]
        input = { enter_delay_ms = 0, bracketed_paste = true }`;
      roam.write('state/config.toml', `default_agent = "witnessed"\n${profile}\n`);
    }
  }

  constructor(client: HubClient, servers: Servers) {
    this.client = client;
    this.servers = servers;
    this.witness = join(servers.hub.roam.folder, 'witness');
  }

  private testimony = () => linesOf(this.witness).map((line) => JSON.parse(line));
  private promptsOf = (id: string) => this.testimony().flatMap((entry) => (entry.id === id && entry.prompt) || []);

  /** Starts an agent with work of every kind in its worktree. Returns a function that begins to use it. */
  async startTraveller({ name: on, roam }: Server) {
    const { client, servers, outcomes } = this;
    const { id } = await client.api('POST /agents', { body: { name: `from-${on}`, repo: 'app', on } });
    const tree = new Checkout(roam, (await servers.hub.roam.session(id).reaches('idle')).worktree.path);
    tree.commit({ 'committed.txt': id });
    tree.write({ 'staged.txt': id }).git('add', 'staged.txt');
    // A move sends a package of this size in several pieces.
    tree.write({ 'shared.txt': id, 'large.bin': randomBytes(1_200_000) });
    const work = workIn(tree);
    const { parts } = client.attach(id);

    const sent = new Map<string, boolean>();
    const send = async (text: string) => {
      const { error } = await client.attempt(
        'POST /sessions/:id/messages',
        { params: { id }, body: { text } },
        UNANSWERED,
      );
      sent.set(text, !error);
      outcomes.messages.push(error?.code ?? 'done');
    };
    const move = async (_, luck: number) => {
      const others = servers.all.filter(({ name }) => name !== client.views.get(id)?.machine);
      const body = { to: others[luck % 2].name, now: luck % 3 === 0 };
      const { error } = await client.attempt(
        'POST /sessions/:id/move',
        { params: { id }, body, mayTakeLong: true },
        MOVE_ERRORS,
      );
      outcomes.moves.push(
        error ? `${error.code}: ${error.message.replace(/"from-\w+"|\b(local|server|laptop)\b/g, 'X')}` : 'done',
      );
    };
    const begin = () => {
      const isBehind = () => client.views.get(id)?.inbox.waiting >= MAX_WAITING;
      client.repeat(4000, () => isBehind() || send(`message ${sent.size + 1}`));
      client.repeat(2000, move);
    };
    const check = async () => {
      await send('message last');
      await expect.poll(() => this.promptsOf(id).at(-1), SETTLE).toBe('message last');
      await expect.poll(() => parts().at(-1), 'what an attached client shows').toContain('took message last');
      await this.checkTraveller(id, sent, work);
    };
    return { id, begin, check };
  }

  private async checkTraveller(id: string, sent: Map<string, boolean>, work: object) {
    const { hub, named } = this.servers;
    const session = hub.roam.session(id);
    const view = await session.reaches('completed');
    const prompts = this.promptsOf(id);
    // The others are roam's notices about an interrupted turn.
    const messages = prompts.filter((prompt) => prompt.startsWith('message '));
    const acknowledged = [...sent.keys()].filter((text) => sent.get(text));
    expect(
      messages.filter((text) => sent.get(text)),
      `what ${view.name} got`,
    ).toEqual(acknowledged);
    expect(messages).toEqual([...new Set(messages)]);
    const stored = (await session.messages()).map(({ text }) => text).filter((text) => text.startsWith('message '));
    expect(stored, `the messages that roam lists for ${view.name}`).toEqual(messages);

    const { roam } = named(view.machine);
    const tree = new Checkout(roam, view.worktree.path);
    expect(workIn(tree)).toEqual(work);
    expect(linesOf(join(tree.path, 'prompts.txt')), 'its file').toEqual(prompts);
    expect(linesOf(join(roam.folder, `${view.conversation}.said`)), 'its conversation').toEqual(prompts);
    const printed = [...(await session.logs()).matchAll(/took (message \w+)/g)].map(([, text]) => text);
    expect(printed, 'its history').toEqual(messages);
  }

  /** Dispatches to each machine and to `auto` in turn. Returns a function that checks the result, and lists the new agents. */
  dispatchNowAndThen() {
    const { client, servers, outcomes } = this;
    const places = ['auto', ...servers.all.map(({ name }) => name).reverse()];
    const results = new Map();
    client.repeat(30_000, async (count) => {
      const body = { prompt: `task ${count}`, repo: 'app', on: places[count % places.length] };
      const result = await client.attempt('POST /agents', { body }, [...UNANSWERED, 'machine-unreachable']);
      results.set(body.prompt, { ...result, on: body.on });
      outcomes.dispatches.push(result.error?.code ?? 'done');
    });
    return async () => {
      const ids = [];
      for (const [prompt, { answer, error, on }] of results) {
        const takers = () => this.testimony().filter((entry) => entry.prompt === prompt);
        const expected = { id: answer?.id, ...(on !== 'auto' && { machine: on }) };
        if (answer) await expect.poll(takers, { ...SETTLE, message: prompt }).toMatchObject([expected]);
        else expect(takers().length, prompt).toBeLessThanOrEqual(UNANSWERED.includes(error.code) ? 1 : 0);
        ids.push(...takers().map(({ id }) => id));
      }
      const starts = this.testimony().filter(({ id, started }) => started && ids.includes(id));
      expect(starts.map(({ id }) => id).sort(), 'the agents that never move start once').toEqual(ids.toSorted());
      return ids;
    };
  }

  /** These agents and no others exist, each on one machine, where the hub lists it. */
  async expectEachInOnePlace(ids: string[]) {
    const { hub, all } = this.servers;
    const listedBy = async ({ roam }: Server) =>
      (await roam.sessions()).filter(({ name }) => !name.startsWith('counter-'));
    const describe = ({ id, process, move }, machine: string) => `${id} ${machine} ${process} ${JSON.stringify(move)}`;
    const lastStarts = () => ids.map((id) => this.testimony().findLast((entry) => entry.id === id && entry.started));
    const expected = () =>
      lastStarts()
        .map(({ id, machine }) => `${id} ${machine} alive null`)
        .sort();
    await expect(async () => {
      const own = await Promise.all(
        all.map(async (server) =>
          (await listedBy(server))
            .filter(({ machine }) => machine === 'local')
            .map((view) => describe(view, server.name)),
        ),
      );
      expect(own.flat().sort(), 'what the machines have').toEqual(expected());
      expect((await listedBy(hub)).map((view) => describe(view, view.machine)).sort(), 'what the hub lists').toEqual(
        expected(),
      );
    }).toPass(SETTLE);
    const running = all.flatMap((server) => server.processesWith(this.witness).map((pid) => `${pid} ${server.name}`));
    expect(running).toEqual(
      expect.arrayContaining(lastStarts().map(({ started, machine }) => `${started} ${machine}`)),
    );
  }

  expectNoOverlap() {
    expect(linesOf(join(this.servers.hub.roam.folder, 'overlaps')), 'agents that ran in two places').toEqual([]);
  }
}
