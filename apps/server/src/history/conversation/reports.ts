// A report is a hook's word that a prompt was really sent, and when. Each report vouches for one prompt of a transcript.

import { PROMPT_START_LENGTH } from '@roam/agents/signals/agent-past';
import type { ConversationStore } from './store.ts';

/** A CLI dates a prompt before it runs its hooks, and the user's own hooks can be slow. */
const MAX_REPORT_DELAY_MS = 60_000;
/** This many reports on each side of a prompt's time are compared with the prompt. */
const CANDIDATES = 20;

export interface Report {
  number: number;
  time: number;
  /** The position of the prompt that was stored from this hook, if there was no transcript to read then. */
  position: number | null;
}

interface Prompt {
  time: string;
  text: string;
}

/**
 * Prompts are compared by their start, without white space. Agents change white space, and may report more text to a
 * hook than they save, such as the contents of a file that the prompt names.
 */
const normalize = (text: string, length: number) => text.slice(0, length).replace(/\s+/g, '');

export function addReport(store: ConversationStore, time: number, text: string): number {
  const sql = 'INSERT INTO reports (number, time, text) VALUES (?, ?, ?)';
  const number = ++store.state.lastReport;
  store.run(sql, number, time, normalize(text, PROMPT_START_LENGTH));
  store.state.reportsPrompts = true;
  return number;
}

/** Returns false if a transcript's prompt has used the report already. */
export const isReportOpen = (store: ConversationStore, number: number) =>
  store.get('SELECT 1 FROM reports WHERE number = ?', number) !== undefined;

export const linkReport = (store: ConversationStore, number: number, position: number) =>
  store.run('UPDATE reports SET position = ? WHERE number = ?', position, number);

export const closeReport = (store: ConversationStore, { number }: Report) =>
  store.run('DELETE FROM reports WHERE number = ?', number);

function candidatesFor(store: ConversationStore, prompt: Prompt): Report[] {
  const time = Date.parse(prompt.time);
  const start = normalize(prompt.text, PROMPT_START_LENGTH / 2);
  const near = (clause: string, ...times: number[]) =>
    store.all<Report & Pick<Prompt, 'text'>>(`SELECT * FROM reports WHERE ${clause} LIMIT ${CANDIDATES}`, ...times);
  return [
    ...near('time <= ? ORDER BY time DESC', time),
    ...near('time > ? AND time <= ? ORDER BY time', time, time + MAX_REPORT_DELAY_MS),
  ].filter(({ text }) => text.includes(start));
}

/** Pairs prompts with reports. An old prompt that was saved again can have the text of a new one, so the closest in time win. */
export function matchReports<Given extends Prompt>(store: ConversationStore, prompts: Given[]): Map<Given, Report> {
  const pairs = prompts.flatMap((prompt) =>
    candidatesFor(store, prompt).map((report) => ({
      prompt,
      report,
      distance: Math.abs(report.time - Date.parse(prompt.time)),
    })),
  );
  const matches = new Map<Given, Report>();
  const used = new Set<number>();
  for (const { prompt, report } of pairs.sort((a, b) => a.distance - b.distance)) {
    if (matches.has(prompt) || used.has(report.number)) continue;
    matches.set(prompt, report);
    used.add(report.number);
  }
  return matches;
}
