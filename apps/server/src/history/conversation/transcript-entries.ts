// Stores what a transcript gives, without doubles. A transcript can repeat an entry in three ways:
// - It changes a record, or writes it again under the same id.
// - It is an exact copy, with the old times. A rewind, a fork, a restore and a rewritten file give those.
// - The CLI saves old turns again with the current time, when it resumes or compacts. No hook reports their prompts.

import { COMPACTED, type ToolResult } from '@roam/agents/adapter-api/entry-log';
import { PROMPT_START_LENGTH } from '@roam/agents/signals/agent-past';
import type { EntryContent } from '@roam/protocol/conversation';
import { closeReport, matchReports, type Report } from './reports.ts';
import type { Turn } from './state.ts';
import { type ConversationStore, ROW_COLUMNS, type Row } from './store.ts';
import { bounded, digestOf } from './text.ts';
import type { TranscriptItem } from './transcript-piece.ts';
import { addToTurn, beginTurn, type Prompt, replaceRows, turnWithoutPrompt } from './turns.ts';

/** A CLI saves old turns in one go, whereas a model needs time to reply. */
const BURST_MS = 1000;

const FROM_TRANSCRIPT = `source = 'transcript' AND +status != 'replaced'`;

const timeOf = ({ time }: EntryContent) => Date.parse(time);
const isPrompt = (item: TranscriptItem): item is Prompt => item.type === 'prompt';
/** Hooks do not report the CLI's own commands, and a person may well repeat one. */
const isCommand = ({ text }: Prompt) => /^[/!]/.test(text);

/** Takes the items of one reading of a transcript. A new reading begins whenever a transcript is read from its start. */
export class TranscriptEntries {
  private readonly store: ConversationStore;
  private readonly reading: number;
  /** The CLI never saves an old turn with a new time. */
  private readonly keepsTimes: boolean;

  constructor(store: ConversationStore, reading: number, keepsTimes: boolean) {
    this.keepsTimes = keepsTimes;
    this.store = store;
    this.reading = reading;
  }

  add(given: TranscriptItem[]): void {
    const { state } = this.store;
    const held = state.heldPrompt?.reading === this.reading ? state.heldPrompt.entry : undefined;
    if (held) state.heldPrompt = undefined;
    const items = held && !given.some((item) => isPrompt(item) && item.id === held.id) ? [held, ...given] : given;

    this.takeLateReport();
    const newPrompts = items.filter(isPrompt).filter((prompt) => !this.findByKey(prompt.id) && !this.findExact(prompt));
    const reports = matchReports(this.store, newPrompts);
    for (const [index, item] of items.entries()) {
      if (item.type === 'result') this.addResult(item);
      else if (this.updateKnown(item)) continue;
      else if (item.type !== 'prompt') this.addFollower(item);
      else this.addPrompt(item, reports.get(item), nextEntry(items, index));
    }
  }

  /** Some CLIs save a prompt before their hook reports it. */
  private takeLateReport(): void {
    const { store } = this;
    const { turn } = store.state;
    if (turn?.reading !== this.reading || !turn.unreported) return;
    // A turn that has gone on may be an old one, and the report that of a new prompt with the same text.
    if (!turn.lonePrompt && !this.keepsTimes) return;
    const prompt = { text: turn.unreported.text, time: new Date(turn.promptTime).toISOString() };
    const report = matchReports(store, [prompt]).get(prompt);
    if (!report) return;
    closeReport(store, report);
    const sql = `SELECT position FROM entries WHERE position >= ? AND source = 'transcript'`;
    for (const { position } of store.all<Row>(sql, turn.unreported.position))
      store.change(position, { reportTime: report.time });
    Object.assign(turn, { reportTime: report.time, unreported: undefined });
  }

  private keyOf(id: string): string {
    return `${this.reading} ${id}`;
  }

  private findByKey(id: string): Row | undefined {
    return this.store.findRow('key = ? ORDER BY position DESC', this.keyOf(id));
  }

  /** Two entries of one reading can be alike to the millisecond. There, only a step back in time shows a copy. */
  private findExact(entry: EntryContent): Row | undefined {
    const clause = `digest = ? AND time = ? AND ${FROM_TRANSCRIPT} AND (key IS NULL OR key NOT LIKE ? OR time < ?)`;
    const { transcriptTime } = this.store.state;
    return this.store.findRow(
      clause,
      digestOf(entry),
      timeOf(entry),
      this.keyOf('%'),
      this.isReading ? transcriptTime : 0,
    );
  }

  /** Returns the latest stored entry that has the same text. */
  private findTwin(entry: EntryContent, upTo = this.store.state.lastPosition): Row | undefined {
    const clause = `digest = ? AND time <= ? AND +position <= ? AND ${FROM_TRANSCRIPT} ORDER BY time DESC`;
    return this.store.findRow(clause, digestOf(entry), timeOf(entry), upTo);
  }

  /** Whether the last entry came from this reading too. */
  private get isReading(): boolean {
    return this.store.state.turn?.reading === this.reading;
  }

  /** From now on, the transcript's records with this id change that row. */
  private giveKey(row: Row, { id }: EntryContent): void {
    this.store.run('UPDATE entries SET key = ? WHERE position = ?', this.keyOf(id), row.position);
  }

  private addResult({ callId, output, failed }: ToolResult): void {
    const row = this.findByKey(callId);
    const call = row && this.store.entryAt(row.position);
    if (row && call?.type === 'tool') this.update(row, { ...call, output, failed }, row.digest);
  }

  /** Returns false unless the entry is a stored one, under the same id or with the same time. */
  private updateKnown(entry: EntryContent): boolean {
    const { state } = this.store;
    const named = this.findByKey(entry.id);
    // Some models use the same id for a call in every turn.
    if (named?.type === entry.type && (entry.type !== 'tool' || named.time === timeOf(entry))) {
      if (entry.type !== 'prompt') this.update(named, entry);
      else if (named.time !== timeOf(entry)) this.beginCopy(entry);
      return true;
    }
    const exact = this.findExact(entry);
    if (!exact) return false;
    if (!this.isReading || exact.time >= state.transcriptTime) {
      const { turnStart: start, promptTime, reportTime } = exact;
      state.turn = { source: 'transcript', reading: this.reading, start, promptTime, reportTime };
      state.transcriptTime = exact.time;
    }
    this.giveKey(exact, entry);
    if (entry.type === 'tool') this.update(exact, entry);
    return true;
  }

  /** A call keeps its first output, because a CLI may later replace it with a placeholder. */
  private update(row: Row, entry: EntryContent, digest = digestOf(entry)): void {
    if (digest === row.digest && entry.type !== 'tool') return;
    const old = this.store.entryAt(row.position);
    const changed = { ...bounded(entry), id: old.id, time: old.time };
    if (old.type === 'tool' && changed.type === 'tool') {
      changed.output = old.output ?? changed.output;
      changed.failed ||= old.failed;
      if (digest === row.digest && changed.output === old.output && changed.failed === old.failed) return;
    }
    this.store.change(row.position, { digest }, changed);
  }

  private addPrompt(prompt: Prompt, report: Report | undefined, next: EntryContent | undefined): void {
    const { store, reading } = this;
    const { state } = store;
    const canBeCopy = !this.keepsTimes && state.reportsPrompts && timeOf(prompt) >= state.transcriptTime;
    const twin = canBeCopy ? this.findTwin(prompt, state.settledPosition) : undefined;
    const verdict = twin ? this.judgeRepeat(prompt, twin, report, next) : 'new';
    if (verdict === 'unknown') {
      state.heldPrompt = { reading, entry: bounded(prompt) };
    } else if (twin && verdict === 'copy') {
      this.beginCopy(prompt, twin);
    } else {
      const turn = beginTurn(store, prompt, { source: 'transcript', reading, key: this.keyOf(prompt.id), report });
      turn.isRepeat = twin !== undefined;
      if (report) closeReport(store, report);
      else turn.unreported = { position: state.lastPosition, text: prompt.text.slice(0, PROMPT_START_LENGTH) };
      if (report) state.settledPosition = state.lastPosition;
      state.transcriptTime = timeOf(prompt);
    }
  }

  /** Decides whether a prompt with the text of a stored one was sent again, or only saved again. */
  private judgeRepeat(prompt: Prompt, twin: Row, report: Report | undefined, next: EntryContent | undefined) {
    const isFollowedByTwin = next !== undefined && next.type !== 'prompt' && this.findTwin(next) !== undefined;
    // A reply hardly comes before the report of its prompt. Such a report is that of a prompt which is not saved yet.
    if (report && !(isFollowedByTwin && timeOf(next) < report.time - BURST_MS)) return 'new';
    if (isCommand(prompt) && !(this.isReading && this.store.state.turn?.isCopy)) return 'new';
    if (!next) return 'unknown';
    return isFollowedByTwin || next.type === 'prompt' || twin.position === this.store.state.lastPosition
      ? 'copy'
      : 'new';
  }

  /** A turn can go on after a compaction has saved it again. What follows then still belongs to the last stored turn. */
  private beginCopy(prompt: EntryContent, twin?: Row): void {
    const { state } = this.store;
    const last = state.turn;
    const turn = turnWithoutPrompt(this.store, 'transcript', this.reading, timeOf(prompt));
    if (twin && twin.position === last?.lonePrompt) Object.assign(turn, { ...last, reading: this.reading });
    turn.isCopy = true;
    if (twin) this.giveKey(twin, prompt);
  }

  private addFollower(entry: EntryContent): void {
    const { store } = this;
    const time = timeOf(entry);
    // Old turns come after a summary. No hook vouches for those, so they must not join a turn that guests see.
    if (entry.type === 'notice' && entry.text === COMPACTED) turnWithoutPrompt(store, 'transcript', this.reading, time);
    const turn = (this.isReading && store.state.turn) || this.beginWithoutPrompt(time);
    const mayBeOld = turn.isCopy || (turn.isRepeat && time - turn.promptTime < BURST_MS);
    const twin = mayBeOld ? this.findTwin(entry) : undefined;
    if (twin && turn.isCopy) return;
    turn.isCopy = undefined;
    // If an old turn was taken for a new one after all, guests must still not see it.
    addToTurn(store, turn, entry, { key: this.keyOf(entry.id), knownSince: twin?.knownSince });
    store.state.transcriptTime = time;
  }

  /** A copy of old turns can begin in the middle of a turn. */
  private beginWithoutPrompt(time: number): Turn {
    return Object.assign(turnWithoutPrompt(this.store, 'transcript', this.reading, time), { isCopy: true });
  }
}

function nextEntry(items: TranscriptItem[], index: number): EntryContent | undefined {
  for (let at = index + 1; at < items.length; at++) {
    const item = items[at];
    if (item && item.type !== 'result') return item;
  }
  return undefined;
}

/** Hooks that report no prompts leave nothing to match. So a new transcript replaces their entries from its own start on. */
export function replaceHookEntries(store: ConversationStore, transcriptName: string, [first]: TranscriptItem[]): void {
  if (store.state.reportsPrompts || !first || first.type === 'result') return;
  const sql = `SELECT ${ROW_COLUMNS} FROM entries WHERE key = ? AND time >= ? AND +status != 'replaced'`;
  replaceRows(store, store.all<Row>(sql, `hook ${transcriptName}`, timeOf(first)));
}
