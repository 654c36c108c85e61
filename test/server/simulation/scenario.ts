// One run of the simulation: an owner who acts at random, on a server that stops and crashes at random.

import { answerOnce } from '../../../apps/server/src/actions/answer.ts';
import { archiveSession } from '../../../apps/server/src/actions/archive.ts';
import { dispatch } from '../../../apps/server/src/actions/dispatch.ts';
import { removeSession } from '../../../apps/server/src/actions/remove.ts';
import { sendMessage } from '../../../apps/server/src/actions/send.ts';
import { stopSession } from '../../../apps/server/src/actions/stop.ts';
import type { Settings } from '../../../apps/server/src/platform/settings.ts';
import { RoamError } from '../../../packages/protocol/src/errors.ts';
import type { TestDatabase } from '../../support/in-process/database.ts';
import { Machine } from '../../support/in-process/machine.ts';
import { ServerProcess } from '../../support/in-process/server-process.ts';
import { CREATOR } from '../../support/in-process/settings.ts';
import type { Random } from './random.ts';

const OWNER = { kind: 'owner', device: null } as const;
const STOPPER = { kind: 'owner', id: null, name: 'owner' } as const;
const NO_KEY = { earlier: undefined, store() {}, storeBestEffort() {}, isOlderThan: () => false };
/** The real uploads are on disk, and fake time does not wait for a disk. */
const NO_UPLOADS = { hasAny: () => false, removeOriginals: async () => {} };
const NEVER_REVOKED = new AbortController().signal;

/** What the owner asked for, and what came of it. `begin` and `end` give the order of all requests. */
export interface Request {
  kind: 'dispatch' | 'send' | 'answer' | 'stop' | 'remove' | 'respawn';
  sessionId?: string;
  text?: string;
  begin: number;
  end?: number;
  /** A request is `cut off` if its server ends first. The owner then cannot know whether it had any effect. */
  outcome: 'pending' | 'done' | 'refused' | 'cut off';
}

export class Scenario {
  readonly machine = new Machine();
  readonly requests: Request[] = [];
  /** What has happened, for the report of a failure. */
  readonly trace: string[] = [];
  server: ServerProcess;
  rebootCount = 0;
  private sequence = 0;
  private readonly random: Random;
  private readonly database: TestDatabase;
  private readonly settings: Settings;

  constructor(random: Random, database: TestDatabase, settings: Settings) {
    this.random = random;
    this.database = database;
    this.settings = settings;
    const maxLatencyMs = random.pick([0, 5, 100]);
    this.machine.latencyMs = () => random.upTo(maxLatencyMs);
    this.machine.think = (finishTurn) => this.machine.clock.after(random.upTo(1000), finishTurn);
  }

  get agents() {
    return this.server.services.agents.all();
  }

  /** Takes one random step, and usually lets so little time pass that the next step overlaps it. */
  async step(): Promise<void> {
    const { random } = this;
    await this.startIfDown();
    const agent = random.pick(this.agents);
    const dialog = random.pick(this.agents.filter(({ activity }) => activity?.dialog));
    await random.weighted([
      [agent ? 2 : 1, () => this.dispatch()],
      [agent ? 4 : 0, () => this.send(agent, random.pick(['', '', '[permission ID]']))],
      [agent ? 1 : 0, () => this.send(agent, '[error Usage limit reached. Try again in 20 seconds]')],
      [dialog ? 4 : 0, () => this.answer(dialog)],
      [agent ? 1 : 0, () => this.stop(agent)],
      [agent ? 1 : 0, () => this.remove(agent)],
      [agent ? 3 : 0, () => this.endServer()],
    ])();
    await this.machine.clock.advance(random.upTo(random.pick([0, 20, 20, 300, 300, 3000, 20_000])));
  }

  async startIfDown(): Promise<void> {
    while (!this.server || this.server.hasCrashed || this.server.hasStopped) {
      this.note('start');
      this.server = new ServerProcess(this.machine, this.database, this.settings);
      await this.machine.clock.advanceUntil(this.server.start());
    }
  }

  answer(agent): void {
    const { id, kind } = agent.activity.dialog;
    // An agent that is refused trust exits, which is no part of this simulation.
    const body = { dialog: id, choice: kind === 'setup' ? 'approve' : this.random.pick(['approve', 'deny']) };
    this.request({ kind: 'answer', sessionId: agent.session.id }, (services) =>
      answerOnce(services, agent, { body, principal: OWNER, revoked: NEVER_REVOKED, key: NO_KEY }),
    );
  }

  respawn({ session }): void {
    this.request({ kind: 'respawn', sessionId: session.id }, () => session.respawn());
  }

  private dispatch(): void {
    const prompt = this.newText(this.random.pick(['', '', '[permission ID]']));
    const args = this.random.pick([[], [], ['--stubborn'], ['--trust']]);
    this.request({ kind: 'dispatch', text: prompt }, (services, request) =>
      dispatch(services, { ...CREATOR, cwd: '/', prompt, args }, OWNER, (id) => {
        request.sessionId = id;
      }),
    );
  }

  private send(agent, order: string): void {
    const text = this.newText(order);
    this.request({ kind: 'send', sessionId: agent.session.id, text }, (services) =>
      sendMessage(services, agent, OWNER, { text, inTransaction() {} }),
    );
  }

  private stop(agent): void {
    this.request({ kind: 'stop', sessionId: agent.session.id }, (services) => stopSession(services, agent, STOPPER));
  }

  /** An archived session must stay away and inert as a removed one does, so both count as a removal. */
  private remove({ session }): void {
    const keepsHistory = this.random.pick([false, true]);
    this.request({ kind: 'remove', sessionId: session.id }, (services) =>
      keepsHistory
        ? archiveSession(services, session, STOPPER, { force: true })
        : removeSession({ ...services, uploads: NO_UPLOADS }, session, { force: true }),
    );
  }

  private async endServer(): Promise<void> {
    const how = this.random.pick(['stop', 'crash', 'crash soon', 'crash soon', 'reboot']);
    this.note(how);
    if (how === 'stop') this.server.stop();
    else if (how === 'crash soon') this.server.actionsUntilCrash = this.random.upTo(12);
    else this.server.crash();
    if (how !== 'reboot') return;
    this.rebootCount++;
    await this.machine.reboot();
  }

  /** A text that no other message has. Its dialog, if it opens one, is like no other either. */
  private newText(order: string): string {
    const id = `m${++this.sequence}`;
    return `Task ${id} ${order.replace('ID', id)}`.trim();
  }

  /** Starts a request, and does not wait for it. */
  private request(fields: Pick<Request, 'kind' | 'sessionId' | 'text'>, action): void {
    const request: Request = { ...fields, begin: ++this.sequence, outcome: 'pending' };
    const finish = (outcome: Request['outcome'], error?: Error) => {
      if (request.outcome !== 'pending') return;
      Object.assign(request, { outcome, end: ++this.sequence });
      this.note(`${request.kind} #${request.begin} ${request.sessionId} is ${outcome} ${error?.message ?? ''}`);
      if (error && !(error instanceof RoamError)) this.machine.faults.push(`A request threw ${error.stack}`);
    };
    this.requests.push(request);
    this.note(`${request.kind} #${request.begin} ${request.sessionId ?? ''} ${request.text ?? ''}`);
    this.server.onEnd(() => finish('cut off'));
    action(this.server.services, request).then(
      () => finish('done'),
      (error) => finish('refused', error),
    );
  }

  private note(text: string): void {
    this.trace.push(`${new Date(this.machine.clock.now()).toISOString().slice(14, -1)} ${text}`);
  }
}
