// Writes hooks and transcripts as an agent would, and runs the real jobs that store them.

import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { conversationJobs, LOCAL_FILES } from '../../apps/server/src/history/conversation/jobs.ts';

const root = mkdtempSync(join(tmpdir(), 'roam-test-'));
afterAll(() => rmSync(root, { recursive: true }));

const sessions = new Map<string, Session>();
export const jobs = conversationJobs({
  withStore: LOCAL_FILES.withStore,
  events: (folder) => (after) => [sessions.get(folder).events.filter(({ number }) => number > after)],
});

export const iso = (time: number) => new Date(time).toISOString();
export const textOf = (entry) => (entry.type === 'prompt' ? `> ${entry.text}` : (entry.text ?? `$ ${entry.target}`));

/** A session whose agent writes Claude Code's hooks and transcripts. A line that begins with ">" is a prompt. */
export class Session {
  readonly id = `s${sessions.size}`;
  readonly home = join(root, this.id);
  readonly folder = join(this.home, 'journal');
  events = [];
  time = 1_000_000;
  transcript: string | undefined = join(this.home, 'a.jsonl');
  private messages = [];
  private cursor = { last: null, open: [] };
  private readonly format: string;

  constructor(format = 'claude') {
    this.format = format;
    mkdirSync(this.home);
    sessions.set(this.home, this);
  }

  /** Moves the time on by more than a CLI takes to save old turns again. */
  tick(): number {
    this.time += 5000;
    return this.time;
  }

  hook(name: string, fields = {}): void {
    const common = { roam_source: this.format, session_id: 'c1', transcript_path: this.transcript };
    const payload = JSON.stringify({ ...common, hook_event_name: name, ...fields });
    this.events.push({ type: 'hook', payload, number: this.events.length + 1, time: this.time, offset: 0 });
  }

  write(...records: object[]): void {
    appendFileSync(this.transcript, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  }

  record(type: string, content: unknown) {
    return { type, timestamp: iso(this.time), message: { content } };
  }

  /** Saves lines in the transcript, all at the current time, and with no hook. */
  save(...lines: string[]): void {
    this.write(...lines.map((line) => this.record(line[0] === '>' ? 'user' : 'assistant', line.replace(/^> /, ''))));
  }

  call(id: string, command: string): void {
    this.write(this.record('assistant', [{ type: 'tool_use', id, name: 'Bash', input: { command } }]));
  }

  result(id: string, content: string): void {
    this.write(this.record('user', [{ type: 'tool_result', tool_use_id: id, content }]));
  }

  turn(prompt: string, reply: string, { isSaved = true } = {}): void {
    this.tick();
    this.hook('UserPromptSubmit', { prompt });
    if (isSaved) this.save(`> ${prompt}`);
    this.tick();
    if (isSaved) this.save(reply);
    this.hook('Stop', { last_assistant_message: reply });
  }

  /** Goes on in another transcript, which begins with the first `lines` lines of this one. */
  switchTo(name: string, lines = 0): void {
    const copied = lines > 0 ? readFileSync(this.transcript, 'utf8').split('\n').slice(0, lines) : [];
    this.transcript = join(this.home, name);
    appendFileSync(this.transcript, copied.map((line) => `${line}\n`).join(''));
    this.tick();
    this.hook('SessionStart', { source: 'resume' });
  }

  send(id: string, text: string, fields = {}) {
    const receipt = { status: 'accepted', outcome: null, reply: null, done: false };
    const message = { id, text, sender: { kind: 'owner', id: null, name: id }, createdAt: iso(this.time), ...receipt };
    this.messages.push({ ...message, ...fields });
    return this.messages.at(-1);
  }

  catchUp(place = {}): void {
    for (let isDone = false; !isDone; ) {
      const messages = { from: this.cursor, changed: this.messages.splice(0), to: this.cursor, hasMore: false };
      const query = { folder: this.folder, format: this.format, recorded: undefined, env: {}, cwd: root, messages };
      ({ isDone } = jobs.storeConversation({ ...query, ...place }));
    }
  }

  page(query = {}) {
    this.catchUp();
    return jobs.conversationPage({ folder: this.folder, limit: 2000, ...query });
  }

  lines(query = {}): string[] {
    return this.page(query).entries.map(textOf);
  }

  update(cursor: string, query = {}) {
    this.catchUp();
    return jobs.conversationUpdate({ folder: this.folder, cursor, ...query });
  }
}

export function withTurns(count: number): Session {
  const session = new Session();
  for (let turn = 1; turn <= count; turn++) session.turn(`p${turn}`, `r${turn}`);
  session.catchUp();
  return session;
}
export const turns = (...numbers: number[]) => numbers.flatMap((turn) => [`> p${turn}`, `r${turn}`]);
