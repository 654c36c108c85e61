import { type ApiClient, withQuery } from './api.ts';
import { expect } from './expect.ts';
import type { Roam } from './roam.ts';

/** This only bounds a failure. */
const WAIT_LIMIT_MS = 60_000;

const PASSING_HOLDS = ['turn', 'starting', 'no-input-box'];

/** While a message is about to be delivered, a state of rest describes the turn before it. */
function isAwaitingNextTurn({ state, inbox: { waiting, held } }) {
  const willBeDelivered = waiting > 0 && (!held || PASSING_HOLDS.includes(held.reason));
  return willBeDelivered && ['idle', 'completed', 'failed'].includes(state);
}

function passes(check, value) {
  try {
    check(value);
    return true;
  } catch {
    return false;
  }
}

/** One session, driven through the API: as the owner, unless another client is given. */
export class Session {
  readonly roam: Roam;
  /** An id or a name. */
  readonly id: string;
  private readonly api: ApiClient;
  private readonly path: string;

  constructor(roam: Roam, id: string, api: ApiClient = roam.api) {
    this.roam = roam;
    this.id = id;
    this.api = api;
    this.path = `/sessions/${encodeURIComponent(id)}`;
  }

  /** The same session, for another caller, such as a guest or an agent. */
  as(api: ApiClient) {
    return new Session(this.roam, this.id, api);
  }

  /** The session, with its changes counted afresh. */
  show = () => this.api.get(`${this.path}/work`);
  explain = () => this.api.get(`${this.path}/explanation`);
  audit = () => this.api.get(`${this.path}/audit`);
  messages = () => this.api.get(`${this.path}/messages`);
  logs = () => this.api.text('GET', `${this.path}/logs`);

  update = (fields) => this.api.patch(this.path, fields);
  stop = () => this.api.post(`${this.path}/stop`);
  respawn = (query?) => this.api.post(withQuery(`${this.path}/respawn`, query));
  remove = (query?) => this.api.delete(this.path, query);
  interrupt = () => this.api.post(`${this.path}/interrupt`);
  keys = (...keys: string[]) => this.api.post(`${this.path}/keys`, { keys });
  share = (fields?) => this.api.post(`${this.path}/shares`, { role: 'view', expires: '24h', ...fields });
  shell = (fields?) => this.postWithEnvironment('shell', fields);

  changes = (...path: string[]) => this.api.get(`${this.path}/changes`, { path });
  diff = (query?) => this.api.text('GET', withQuery(`${this.path}/diff`, query));
  commit = (fields?) => this.postWithEnvironment('commit', fields);
  push = (fields?) => this.postWithEnvironment('push', fields);
  pullRequest = (fields?) => this.postWithEnvironment('pull-request', fields);
  merge = (fields?) => this.postWithEnvironment('merge', fields);
  fix = () => this.postWithEnvironment('fix');

  private postWithEnvironment(action: string, { env, ...fields } = {}) {
    return this.api.post(`${this.path}/${action}`, { ...fields, env: this.roam.environmentFor(this.api, env) });
  }

  /** The text of the screen, without the empty rows at its end. */
  async screen() {
    const { lines } = await this.api.get(`${this.path}/screen`);
    return `${lines.join('\n')}\n`.replace(/(?<=^|\n)\n+$/, '');
  }

  shows(expected) {
    return expect.poll(() => this.screen()).toMatch(expected);
  }

  /** Answers the open dialog with 'approve', 'deny', `{ option }` or `{ text }`. */
  async answer(choice, dialog?: string) {
    dialog ??= (await this.api.get(this.path)).prompt?.id ?? 'none-is-open';
    return this.api.post(`${this.path}/answer`, { dialog, choice });
  }

  /** Sends a message, and returns it once it is held or its turn has begun. */
  send(text: string, fields?) {
    return this.sendUntil({ text, ...fields }, ({ held, done, status }) => held || done || status === 'accepted');
  }

  /** Sends a message, and returns it once its turn has ended well. */
  async ask(text: string, fields?) {
    const message = await this.sendUntil({ text, ...fields }, ({ done }) => done);
    expect(message).toMatchObject({ status: expect.stringMatching(/accepted|typed/), done: true });
    expect(message.outcome).not.toBe('failed');
    return message;
  }

  private async sendUntil(body, isEnough) {
    const sent = await this.api.post(`${this.path}/messages`, body);
    if (isEnough(sent)) return sent;
    for await (const message of this.api.lines('GET', `/messages/${sent.id}/receipts`)) {
      if (isEnough(message)) return message;
    }
    throw new Error(`The receipts of "${body.text}" ended early.`);
  }

  /** Waits until the session has these fields, and returns it. */
  becomes(fields) {
    return this.until((view) => expect(view).toMatchObject(fields));
  }

  /** Waits until the session is in one of these states, and returns it with its changes counted. */
  async reaches(...states: string[]) {
    const reached = await this.until((view) => {
      expect(states).toContain(view.state);
      expect(isAwaitingNextTurn(view), 'a message is still waiting').toBe(false);
    });
    const counted = reached.worktree ? await this.show() : reached;
    return counted.state === reached.state ? counted : reached;
  }

  /** Follows the events socket, across restarts, until `check` passes for the session. */
  private async until(check) {
    const timeout = AbortSignal.timeout(WAIT_LIMIT_MS);
    let view = await this.show();
    const { id } = view;
    while (!timeout.aborted) {
      if (passes(check, view)) return view;
      const events = await this.api.socket('/events').catch(() => undefined);
      for await (const frame of events?.follow(timeout) ?? []) {
        view = [frame.session, ...(frame.sessions ?? [])].find((each) => each?.id === id) ?? view;
        if (passes(check, view)) break;
      }
      events?.close();
    }
    console.log(await this.account());
    check(view);
    return view;
  }

  /** Runs `roam COMMAND --json ID …`, for a test of the CLI. */
  cli(command: string, ...args: string[]) {
    return this.roam.json([command, this.id, ...args]);
  }

  /** What roam makes of the session, and what is on its screen. */
  async account() {
    const { session, reason, evidence } = await this.explain();
    const signals = evidence.map(({ source, text }) => `${source}: ${text}`);
    return [`"${session.name}" is ${session.state}. ${reason}`, ...signals, await this.screen()].join('\n');
  }
}
