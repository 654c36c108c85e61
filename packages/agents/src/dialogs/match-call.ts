// Finds which of the calls that hooks have announced is the one that the dialog on screen is about.

import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { labelsOf, type Menu } from '../adapter-api/menu.ts';
import type { Question, Request } from '../adapter-api/request.ts';
import type { OpenCall } from '../signals/open-calls.ts';

/** A screen may cut a long text short at either end, so this much of each end counts as a clue too. */
const END_LENGTH = 30;
const MAX_CHANGED_LINES = 40;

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

function changedLines(request: Extract<Request, { path: string }>): string[] {
  if (request.type === 'write') return request.content.split('\n');
  if (request.type === 'edit') return request.edits.flatMap(({ before, after }) => `${before}\n${after}`.split('\n'));
  return request.diff.split('\n').flatMap((line) => (/^[+-](?![+-]{2} )/.test(line) ? line.slice(1) : []));
}

/** What a call acts on, such as the command in `Bash: make`. */
export const targetOf = (callText: string) => callText.replace(/^[^:]*:?/, '');

function scoreCall({ text, request }: OpenCall, screenText: string, menu: Menu | undefined): number {
  if (menu?.subject === 'plan' || request?.type === 'plan') return Number(menu?.subject === request?.type);
  if (!request) return score([targetOf(text)], screenText);
  if (request.type === 'questions')
    return Math.max(...request.questions.map((one) => scoreQuestion(one, screenText, menu)));
  // Lines of code say nothing unless the dialog names their file.
  if (score([basename(request.path)], screenText) === 0) return 0;
  const lines = changedLines(request).slice(0, MAX_CHANGED_LINES);
  return score([basename(request.path), request.path, targetOf(text), ...lines], screenText);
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
  return onlyOne(best(calls, (call) => scoreCall(call, screenText, menu)));
}

/** A small screen may show nothing of a call. If only one call is open, the dialog is very likely about that call. */
export function guessCall(calls: OpenCall[]): OpenCall | undefined {
  return calls.every(({ text }) => text === calls[0]?.text) ? onlyOne(calls) : undefined;
}
