// Finds which of the calls that hooks have announced is the one that the dialog on screen is about.

import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { labelsOf, type Menu } from '../adapter-api/menu.ts';
import type { FileRequest, Question } from '../adapter-api/request.ts';
import type { OpenCall } from '../signals/open-calls.ts';

/** A screen may cut a long text short at either end, so this much of each end counts as a clue too. */
const END_LENGTH = 30;
const MAX_CHANGED_LINES = 40;
const NUMBERED_ROW = /^\s*\d+\s/;

/** An agent wraps and indents text as it likes, so texts are compared without their layout. */
export const withoutLayout = (text: string) => text.replace(/[\s│┃]/g, '');

/** How many characters of these clues the screen's text shows. */
function score(clues: string[], screenText: string): number {
  const shown = withoutLayout(screenText);
  const pieces = clues.map(withoutLayout).flatMap((clue) => [clue, clue.slice(0, END_LENGTH), clue.slice(-END_LENGTH)]);
  return pieces.reduce((sum, piece) => sum + (shown.includes(piece) ? piece.length : 0), 0);
}

/** Returns all items that have the highest score, unless that is 0. */
function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf);
  const highest = Math.max(...scores, 1);
  return items.filter((_, index) => scores[index] === highest);
}

/** The question's own text counts for more than its options, which other questions may share. */
function scoreQuestion({ text, clue = text, options }: Question, screenText: string, menu: Menu | undefined): number {
  const shownLabels = new Set(labelsOf(menu));
  return 10 * score([clue], screenText) + options.filter(({ label }) => shownLabels.has(label)).length;
}

/** Returns the index of the question that is on the screen. */
export function findPage(questions: Question[], screenText: string, menu: Menu | undefined): number | undefined {
  if (menu?.page !== undefined) return menu.page < questions.length ? menu.page : undefined;
  const [found] = best(questions, (question) => scoreQuestion(question, screenText, menu));
  return found && questions.indexOf(found);
}

function changedLines(request: FileRequest): string[] {
  if (request.type === 'write') return request.content.split('\n');
  if (request.type === 'edit') return request.edits.flatMap(({ before, after }) => `${before}\n${after}`.split('\n'));
  return request.diff.split('\n').flatMap((line) => (/^[+-](?![+-]{2} )/.test(line) ? line.slice(1) : []));
}

/** The text of the rows that a CLI's own diff marks as added or removed, such as `12 + text`. */
const changedRows = (screenText: string) =>
  screenText.split('\n').flatMap((row) => /^\s*\d[\d ]*[+-](.*)/.exec(row)?.[1] ?? []);

/** Whether the screen shows changed rows, of which none is one of this call's. An edit may name only a part of a row. */
function showsOtherEdit({ request }: OpenCall, screenText: string): boolean {
  const rows = changedRows(screenText).map(withoutLayout).filter(Boolean);
  if (!request || !('path' in request) || request.type === 'write' || rows.length === 0) return false;
  const lines = changedLines(request).map(withoutLayout).filter(Boolean);
  const isOwn = (row: string) => lines.some((line) => row.includes(line) || line.includes(row));
  return lines.length > 0 && !rows.some(isOwn);
}

/** What a call acts on, such as the command in `Bash: make`. */
export const targetOf = (callText: string) => callText.replace(/^[^:]*:?/, '');

function scoreCall({ text, request }: OpenCall, screenText: string, menu: Menu | undefined): number {
  if (menu?.subject === 'plan' || request?.type === 'plan') return Number(menu?.subject === request?.type);
  if (!request) return score([targetOf(text)], screenText);
  if (request.type === 'questions')
    return Math.max(...request.questions.map((one) => scoreQuestion(one, screenText, menu)));
  // The path counts once, so that a command with that path in it has the higher score.
  const pathScore = Math.max(...[basename(request.path), request.path].map((path) => score([path], screenText)));
  // Lines of code say nothing unless the dialog names their file. Nor do the unchanged rows around another edit.
  if (pathScore === 0) return 0;
  const code =
    changedRows(screenText).join('\n') ||
    screenText
      .split('\n')
      .filter((row) => NUMBERED_ROW.test(row))
      .join('\n');
  return pathScore + score(changedLines(request).slice(0, MAX_CHANGED_LINES), code);
}

/** Returns undefined if the calls differ, since roam must not show one call while a key would approve another. */
function onlyOne(calls: OpenCall[]): OpenCall | undefined {
  const detailed = calls.filter(({ request }) => request);
  const [first, ...others] = detailed.length > 0 ? detailed : calls;
  const isSame = ({ text, request }: OpenCall) => text === first?.text && isDeepStrictEqual(request, first.request);
  return others.every(isSame) ? (others.at(-1) ?? first) : undefined;
}

/** Returns the call that the screen confirms. `screenText` is the dialog's text, with whatever the agent reported about it. */
export function confirmCall(calls: OpenCall[], screenText: string, menu: Menu | undefined): OpenCall | undefined {
  return onlyOne(best(calls, (call) => (showsOtherEdit(call, screenText) ? 0 : scoreCall(call, screenText, menu))));
}

/** A small screen may show nothing of a call. If only one call is open, the dialog is very likely about that call. */
export function guessCall(calls: OpenCall[], screenText: string): OpenCall | undefined {
  const call = calls.every(({ text }) => text === calls[0]?.text) ? onlyOne(calls) : undefined;
  return call && !showsOtherEdit(call, screenText) ? call : undefined;
}
