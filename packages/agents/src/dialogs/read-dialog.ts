// Describes the dialog that is open. Its content comes from a hook where there is one, and the screen confirms it.

import { createHash } from 'node:crypto';
import type { Dialog } from '@roam/protocol/schemas';
import { isChecklist, labelsOf, type Menu, readMenu, readTextAbove } from '../adapter-api/menu.ts';
import type { Request } from '../adapter-api/request.ts';
import { ALL_ADAPTERS, findAdapter } from '../adapters/find-adapter.ts';
import { matches, type Profile } from '../profile/schema.ts';
import type { Phase } from '../signals/agent-signals.ts';
import { type Evidence, readSavedTurnEnd } from '../signals/evidence.ts';
import type { OpenCall } from '../signals/open-calls.ts';
import { YES_NO_PROMPT } from './choice.ts';
import { confirmCall, findPage, guessCall, targetOf, withoutLayout } from './match-call.ts';
import { questionMenu } from './question-menu.ts';
import { requestText } from './request-text.ts';

export interface OpenDialog {
  dialog: Dialog;
  menu?: Menu;
  /** One line that says what is being asked or approved, if a hook or a status report has said that. */
  words?: string;
  /** The dialog's text comes from a hook, so it does not depend on the screen's size. */
  isFromHook?: boolean;
  /** The screen may not be fully drawn, or the hook with the dialog's content may not have run yet. */
  isTentative?: boolean;
}

const OFF_SCREEN_LABEL = '(off the screen)';

const isPlaceholderMessage = (message: string | undefined) =>
  message !== undefined && ALL_ADAPTERS.some(({ screen }) => screen?.placeholderDialogMessage === message);

export function findMenu({ profile, screen }: Evidence): Menu | undefined {
  const read = findAdapter(profile)?.screen?.readMenu;
  return read ? read(screen) : readMenu(screen.lines);
}

/** `report` is the signal that says that a dialog is open. Agents send none for many of their own screens. */
export function readDialog(evidence: Evidence, shownMenu: Menu | undefined, report?: Phase): OpenDialog {
  const { profile, signals, screen } = evidence;
  const message = isPlaceholderMessage(report?.message) ? undefined : report?.message;
  // Several dialogs can be pending, and a key answers the one on screen. So if the profile describes the screen, the
  // screen's text takes priority over the report's.
  const isTextFromScreen = profile.input.prompt !== undefined || message === undefined;
  const screenText =
    shownMenu?.text || (!shownMenu && readTextAbove(screen.lines, screen.lines.length)) || message || '';
  const text = isTextFromScreen ? screenText : message;

  const mayBeAboutCall = shownMenu?.subject !== 'review' && (report !== undefined || signals.isInTurn);
  const confirmed = mayBeAboutCall ? confirmCall(signals.calls.all, `${text}\n${message ?? ''}`, shownMenu) : undefined;
  const likely = confirmed ?? guessCall(signals.calls.all, text);
  const event = openingEvent(evidence, report, mayBeAboutCall ? likely : undefined);
  const question = confirmed?.request?.type === 'questions' && readQuestion(event, confirmed.request, text, shownMenu);
  if (question) return question;

  const kind = shownMenu?.kind ?? classify(evidence, report, { text, menu: shownMenu, isTextFromScreen });
  const call = kind === 'permission' ? likely : undefined;
  const request = call?.request ?? (shownMenu?.subject === 'plan' ? savedPlan(evidence) : undefined);
  const content = request && requestText(request, text, evidence.readFile);
  const menu = shownMenu && withProfileTextOption(profile, kind, shownMenu);
  const tool = call && !content && !withoutLayout(text).includes(withoutLayout(targetOf(call.text))) && call.text;
  const isUnderstood = menu
    ? !menu.options.includes(undefined)
    : !isTextFromScreen || YES_NO_PROMPT.test(text) || matches(profile.state.screen_setup, text);
  const awaitsHook = signals.latest.hook !== undefined && signals.isInTurn && signals.calls.lastAsk === undefined;

  // An agent may draw a plan only some time after it has opened the dialog.
  const isPlan = content?.format === 'markdown';
  const id = dialogId(event, isPlan ? 'plan' : stablePart(profile, text));

  return {
    dialog: {
      ...buildDialog(id, kind, kind === 'setup' ? dropLogo(text) : text, menu),
      ...content,
      ...(tool && { tool }),
      ...(!isUnderstood && { needsKeys: true }),
    },
    menu,
    words: isPlan ? `approve the plan: ${content.text.replace(/^#+ /, '')}` : call ? `approve ${call.text}` : message,
    isTentative:
      !report ||
      (menu?.selected === undefined && menu?.kind === undefined && isTextFromScreen) ||
      (awaitsHook && !content && findAdapter(profile) !== undefined),
  };
}

/** If only hooks report dialogs, their phase changes with each tool that ends, also while another call's dialog stays open. */
function openingEvent({ signals }: Evidence, report: Phase | undefined, call: OpenCall | undefined): number {
  if (report && report.source !== 'hook') return report.event;
  return call?.event ?? report?.event ?? signals.turn?.event ?? signals.startEvent;
}

function readQuestion(
  event: number,
  { questions }: Extract<Request, { type: 'questions' }>,
  screenText: string,
  shownMenu: Menu | undefined,
): OpenDialog | undefined {
  const page = findPage(questions, screenText, shownMenu) ?? -1;
  const question = questions[page];
  const menu = question && questionMenu(question, shownMenu);
  if (!menu) return undefined;
  const step = questions.length > 1 ? { number: page + 1, count: questions.length } : undefined;
  const choices = question.options.slice(0, question.allOption ?? question.textOption).map(({ label }) => label);
  return {
    dialog: {
      ...buildDialog(dialogId(event, `${page} ${menu.text}`), 'question', menu.text, menu),
      ...(step && { step }),
    },
    menu,
    words: `answer: ${menu.text}${choices.length > 0 ? ` (${choices.join(' · ')})` : ''}`,
    isFromHook: true,
  };
}

function savedPlan(evidence: Evidence): Request | undefined {
  const text = readSavedTurnEnd(evidence)?.plan;
  return text === undefined ? undefined : { type: 'plan', text };
}

/** Only a dialog's first line counts. The rest may quote any text, such as a command or the title of a conversation. */
export const announcesUsageLimit = ({ state }: Profile, dialogText: string) =>
  matches(state.usage_limit, dialogText.split('\n', 1)[0] ?? '');

function classify(
  { profile, signals }: Evidence,
  report: Phase | undefined,
  { text, menu, isTextFromScreen }: { text: string; menu: Menu | undefined; isTextFromScreen: boolean },
): Dialog['kind'] {
  if (!report) return 'setup';
  const { source, message, dialog: reportedKind } = report;
  if (reportedKind ? reportedKind === 'question' : matches(profile.dialog.question, text)) return 'question';
  if (reportedKind !== undefined && reportedKind !== 'permission') return 'setup';
  const asksPermission =
    labelsOf(menu).some((label) => /^(yes|allow)\b/i.test(label)) ||
    (!isTextFromScreen && reportedKind === 'permission');
  if (!asksPermission && (announcesUsageLimit(profile, text) || isPlaceholderMessage(message))) return 'setup';
  // Outside a turn, only a status report is believed to be a request for permission, and not if it is about trust.
  if (!signals.isInTurn && (source !== 'status' || /\btrust\b/i.test(text))) return 'setup';
  return 'permission';
}

function withProfileTextOption({ dialog }: Profile, kind: Dialog['kind'], menu: Menu): Menu {
  const index = kind === 'permission' ? -1 : labelsOf(menu).findIndex((label) => matches(dialog.text_option, label));
  const keys = { openText: dialog.text_keys, ...menu.keys };
  return { ...menu, keys, textOption: menu.textOption ?? (index < 0 ? undefined : index) };
}

/** White space, selection markers, and the Braille characters that spinners are drawn with. */
const UNSTABLE_CHARACTERS = /[\s❯›●\u2800-\u28ff]/g;

/** Leaves out what can change while the dialog stays open. The options are left out too, as one may be a text field. */
function stablePart({ dialog }: Profile, text: string): string {
  return (dialog.changing ? text.replace(new RegExp(dialog.changing, 'gm'), '') : text).replace(
    UNSTABLE_CHARACTERS,
    '',
  );
}

/** An id is the number of the event that opened the dialog, and a hash of its content. See also `DialogIdentity`. */
export const dialogId = (event: number, content: string) =>
  `${event}-${createHash('sha256').update(content).digest('hex').slice(0, 6)}`;

export function buildDialog(id: string, kind: Dialog['kind'], text: string, menu: Menu | undefined): Dialog {
  const { options = [], textOption, keys } = menu ?? {};
  const details = options.map((option) => option?.detail ?? '');
  const ticked = options.flatMap((option, index) => (option?.isTicked ? index + 1 : []));
  // An option whose field needs keys to open is not itself a text field: it can be chosen like any other.
  const hasTextField = textOption !== undefined && !keys?.openText;
  return {
    id,
    kind,
    text,
    options: options.map((option) => option?.label ?? OFF_SCREEN_LABEL),
    ...(details.some(Boolean) && { details }),
    ...(menu && isChecklist(menu) && { ticked }),
    ...(hasTextField && { textOption: textOption + 1 }),
  };
}

/** Set-up screens often start with a logo. Other dialogs keep every line, because a line of symbols can be code. */
function dropLogo(text: string): string {
  const lines = text.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line));
  return lines.join('\n');
}
