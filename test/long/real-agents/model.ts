import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from '../../support/network.ts';
import { dialectOf, type Move, QUESTION } from './dialects.ts';

/**
 * A model on loopback that does as a prompt says: `[shell COMMAND]`, `[ask]`, `[error]`, `[limit]`, or `[hold]`, which
 * starts a reply and never ends it. Any other prompt gets "Reply N.", where N counts the prompts.
 */
export class ScriptedModel {
  url = '';
  readonly prompts: string[] = [];
  readonly toolResults: string[] = [];
  /** Scripted conversations, keyed by their prompt. The model makes each move in turn, and hangs after the last. */
  readonly plays = new Map<string, Move[]>();
  /** Scripted replies, keyed by words of the first prompt. Each new prompt gets the next moves, and the model hangs if there are none. */
  readonly roles = new Map<string, (prompt: string) => Move[]>();
  /** How many requests the model has got, including those that the agent CLI made for itself. */
  requests = 0;
  /** The whole of the last request, with the conversation so far. */
  lastRequest = '';
  /** When the usage limit of `[limit]` resets, in seconds since 1970. It is on the hour, a few hours from now. */
  readonly resetsAt = (Math.ceil(Date.now() / 3_600_000) + 3) * 3600;

  private readonly movesLeft = new Map<string, Move[]>();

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
    const body = JSON.parse(raw);
    const stream = (move: Move, isHeld = false) => {
      const [opening, closing] = dialect.events(move);
      if (isWhole) return void response.setHeader('content-type', 'application/json').end(JSON.stringify(opening[0]));
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const event of isHeld ? opening : [...opening, ...closing]) {
        response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
      }
      if (!isHeld) response.end();
    };
    if (dialect.isAside(body)) return stream({ say: '{"title":"A test"}' });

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
    if ('toolResult' in latest) return stream({ say: 'The tool is done.' });
    const [, order, command] = /\[(shell|ask|error|limit|hold) ?(.*)\]/.exec(latest.prompt) ?? [];
    if (order === 'error')
      return refuse(response, 400, { code: 400, type: 'invalid_request_error', message: 'Scripted failure' });
    if (order === 'limit') return this.reachLimit(response);
    if (order === 'hold') return stream({ say: 'Shall I go on, yes or no?\n\n' }, true);
    stream(
      order === 'shell' ? { shell: command } : order ? { ask: QUESTION } : { say: `Reply ${this.prompts.length}.` },
    );
  }

  /** Claude Code reads the headers, Codex the type and Gemini CLI the message. */
  private reachLimit(response: ServerResponse) {
    response.setHeader('anthropic-ratelimit-unified-status', 'rejected');
    response.setHeader('anthropic-ratelimit-unified-representative-claim', 'five_hour');
    response.setHeader('anthropic-ratelimit-unified-reset', this.resetsAt);
    const message = `Please retry in ${this.resetsAt + 10 - Math.round(Date.now() / 1000)}s.`;
    refuse(response, 429, { type: 'usage_limit_reached', message, resets_at: this.resetsAt });
  }
}

function refuse(response: ServerResponse, code: number, error: object) {
  response.writeHead(code, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ type: 'error', error }));
}
