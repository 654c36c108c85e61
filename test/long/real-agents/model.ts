import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from '../../support/network.ts';
import { CLIS } from './clis.ts';
import { dialectOf, type Move } from './dialects.ts';
import type { Question, SetUp } from './set-ups/set-up.ts';

/** A step of a script. `shell` and `tool` stand for the CLI's own shell tool, and for one of roam's tools. */
type Step = Move | { shell: string } | { tool: string; input: object };

export const FRUIT: Question = {
  header: 'Fruit',
  question: 'Which fruit?',
  options: [
    { label: 'Apple', description: 'Crisp' },
    { label: 'Pear', description: 'Soft' },
  ],
};

/**
 * A model on loopback that does as a prompt says: `[shell COMMAND]`, `[ask]`, `[error]`, `[limit]`, `[throttle]`, or
 * `[hold]`, which starts a reply and never ends it. `[script]` makes the moves of `script`, one after another. Any other
 * prompt gets "Reply N.", where N counts the prompts.
 */
export class ScriptedModel {
  url = '';
  readonly prompts: string[] = [];
  readonly toolResults: string[] = [];
  /** Scripted conversations, keyed by their prompt. The model makes each move in turn, and hangs after the last. */
  readonly plays = new Map<string, Step[]>();
  /** Scripted replies, keyed by words of the first prompt. Each new prompt gets the next moves, and the model hangs if there are none. */
  readonly roles = new Map<string, (prompt: string) => Step[]>();
  /** Gets the text of the request. */
  script: (request: string) => Move[] = () => [];
  /** The reply to a request that the agent CLI makes for itself, such as for a title or a summary. */
  asideReply = '{"title":"A test"}';
  /** While this is set, the model waits for it before it gives a plain reply. */
  pause: Promise<void> | undefined;
  /** How many requests the model has got, including those that the agent CLI made for itself. */
  requests = 0;
  /** The whole of the last request, with the conversation so far. */
  lastRequest = '';
  /** When the model last finished a move, by `performance.now()`, and the state that a reply or a tool call leads to. */
  lastMove: { time: number; state: 'completed' | 'needs-input' } | undefined;
  /** When the usage limit of `[limit]` resets, in seconds since 1970. It is on the hour, a few hours from now. */
  readonly resetsAt = (Math.ceil(Date.now() / 3_600_000) + 3) * 3600;

  private readonly movesLeft = new Map<string, Step[]>();
  private scriptLeft: Move[] = [];
  private readonly setUp: SetUp | undefined;

  /** Without a `setUp`, the model serves several CLIs, and tells them apart by their APIs. */
  constructor(setUp?: SetUp) {
    this.setUp = setUp;
  }

  async start(roam): Promise<this> {
    const { port } = await listen(
      roam,
      createServer((request, response) => this.answer(request, response).catch(() => response.destroy())),
    );
    this.url = `http://127.0.0.1:${port}`;
    return this;
  }

  private async answer(request: IncomingMessage, response: ServerResponse) {
    const raw = await text(request);
    const { pathname } = new URL(request.url, this.url);
    // Gemini CLI asks for the summary of a conversation that it compresses in one piece, and not as a stream.
    const isWhole = pathname.endsWith(':generateContent') && raw.includes('<state_snapshot>');
    const dialect = request.method === 'POST' && dialectOf(isWhole ? ':streamGenerateContent' : pathname);
    if (!dialect) return refuse(response, 404, { message: 'No such endpoint' });
    this.requests++;
    const setUp = this.setUp ?? CLIS[dialect.cli];
    const body = JSON.parse(raw);
    const stream = (step: Step, isHeld = false) => {
      const [opening, closing] = dialect.events(toMove(step, setUp));
      if (isWhole) return void response.setHeader('content-type', 'application/json').end(JSON.stringify(opening[0]));
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const event of isHeld ? opening : [...opening, ...closing]) {
        response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
      }
      if (!dialect.isAside(body))
        this.lastMove = isHeld
          ? undefined
          : { time: performance.now(), state: 'say' in step ? 'completed' : 'needs-input' };
      if (!isHeld) response.end(pathname.endsWith('/chat/completions') ? 'data: [DONE]\n\n' : undefined);
    };
    if (dialect.isAside(body)) return stream({ say: this.asideReply });

    const [, moves] = [...this.plays].find(([prompt]) => raw.includes(prompt)) ?? [];
    if (moves) return stream(moves[0] ?? { say: '' }, !moves.shift());

    this.lastRequest = raw;
    const latest = dialect.latest(body);
    if ('toolResult' in latest) this.toolResults.push(latest.toolResult);
    else this.prompts.push(latest.prompt);
    const [words, role] = [...this.roles].find(([opening]) => raw.includes(opening)) ?? [];
    if (role) {
      if ('prompt' in latest) this.movesLeft.set(words, role(latest.prompt));
      const move = this.movesLeft.get(words).shift();
      return stream(move ?? { say: '' }, !move);
    }
    if ('toolResult' in latest) return stream(this.scriptLeft.shift() ?? { say: 'The tool is done.' });
    const [, order, command] = /\[(shell|ask|script|error|limit|throttle|hold) ?(.*)\]/.exec(latest.prompt) ?? [];
    this.scriptLeft = order === 'script' ? this.script(raw) : [];
    if (order === 'script') return stream(this.scriptLeft.shift());
    if (order === 'throttle')
      return refuse(response, 429, { code: 429, type: 'rate_limit_error', message: 'Slow down' });
    if (order === 'error')
      return refuse(response, 400, { code: 400, type: 'invalid_request_error', message: 'Scripted failure' });
    if (order === 'limit') return this.reachLimit(response);
    if (order === 'hold') return stream({ say: 'Shall I go on, yes or no?\n\n' }, true);
    if (!order) await this.pause;
    stream(
      order === 'shell' ? { shell: command } : order ? setUp.ask([FRUIT]) : { say: `Reply ${this.prompts.length}.` },
    );
  }

  /** Claude Code reads the headers, Codex the type, and Gemini CLI the message. The others show the message. */
  private reachLimit(response: ServerResponse) {
    response.setHeader('anthropic-ratelimit-unified-status', 'rejected');
    response.setHeader('anthropic-ratelimit-unified-representative-claim', 'five_hour');
    response.setHeader('anthropic-ratelimit-unified-reset', this.resetsAt);
    const seconds = this.resetsAt + 10 - Math.round(Date.now() / 1000);
    const message = `You've hit your usage limit. Please retry in ${seconds}s. It resets in ${seconds} seconds.`;
    response.setHeader('retry-after', seconds);
    refuse(response, 429, { type: 'usage_limit_reached', message, resets_at: this.resetsAt });
  }
}

function toMove(step: Step, setUp: SetUp): Move {
  if ('shell' in step) return setUp.shell(step.shell);
  return 'tool' in step ? setUp.roamTool(step.tool, step.input) : step;
}

function refuse(response: ServerResponse, code: number, error: object) {
  response.writeHead(code, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ type: 'error', error }));
}
