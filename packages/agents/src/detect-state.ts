import { createHash } from 'node:crypto';
import type { Dialog, State } from '@roam/protocol/schemas';
import type { ScreenText } from '@roam/protocol/terminal';
import type { AgentSignals, Phase, Source } from './agent-signals.ts';
import { type InputBox, lastTurnLines, paragraphAt, readInputBox } from './input-box.ts';
import { type Menu, readMenu, textAbove } from './menu.ts';
import { matches, type Profile } from './profile/schema.ts';

export interface DetectedState {
  state: Exclude<State, 'waiting' | 'stopped'>;
  /** Why, in a sentence. */
  reason: string;
  dialog?: Dialog;
  menu?: Menu;
  box?: InputBox;
  /** What the agent said of its dialog, its result or its error. */
  words?: string;
  /** The agent's words, if a usage limit has cut it off. */
  usageLimit?: string;
  /** The screen may still be catching up with a report, so this stands only once it has lasted. */
  isTentative?: boolean;
  /** A dialog is reported, but the input box is still on screen. */
  isUndrawn?: boolean;
}

const SOURCE_NAMES: Record<Source, string> = { status: 'Its status report', hook: 'A hook', title: 'Its title' };

/** What Claude Code reports of a notice or a panel that it has no words for. */
const ANY_DIALOG = 'dialog open';

const STARTING: DetectedState = { state: 'running', reason: 'It has not shown yet that it is ready.' };

const SETTING_UP: DetectedState = { state: 'running', reason: "Its worktree's set-up command is running." };

const SILENT: DetectedState = {
  state: 'running',
  reason: 'It has reported no state (OSC 7501), and its profile has no `input.prompt` to look for.',
};

/** A living agent's state, from its events and its screen. Time plays no part, and so neither does silence. */
export function detectState(
  profile: Profile,
  evidence: AgentSignals,
  screen: ScreenText,
  isResumed = false,
): DetectedState {
  if (evidence.isSettingUp) return SETTING_UP;
  const text = screen.lines.join('\n');
  const resuming = isResumed && !evidence.turn ? profile.state.screen_resuming : undefined;
  const verdict = judgeState(profile, evidence, screen, text);
  if (verdict.state !== 'working' && !verdict.box && matches(profile.state.screen_starting, text)) return STARTING;
  if (verdict.state === 'idle' && resuming)
    return matches(resuming, text) ? STARTING : { ...verdict, isTentative: true };
  const problem = verdict.state === 'failed' ? verdict.words : verdict.dialog?.kind === 'setup' && verdict.dialog.text;
  return problem && matches(profile.state.usage_limit, problem) ? { ...verdict, usageLimit: problem } : verdict;
}

function judgeState(profile: Profile, evidence: AgentSignals, screen: ScreenText, text: string): DetectedState {
  const { phase, blocker } = evidence;
  const readsBox = profile.input.prompt !== undefined;
  const box = readsBox ? readInputBox(screen, profile) : undefined;
  const showsWork = matches(profile.state.screen_working, text);
  // No hook tells of a denial or an interruption, so without a better source the screen has to.
  const screenLeads = box && profile.state.screen_working !== undefined && !evidence.isLed;

  if (blocker && !screenLeads) return blocked(profile, evidence, blocker, screen, box);
  if (screenLeads && showsWork) return { state: 'working', reason: 'Its screen shows a turn under way.', box };
  if (phase?.kind === 'working' && !screenLeads) {
    const limit = readsBox && !box ? unreportedDialog(profile, evidence, screen) : undefined;
    if (limit?.dialog && matches(profile.state.usage_limit, limit.dialog.text)) return limit;
    return { state: 'working', reason: `${SOURCE_NAMES[phase.source]} says that a turn is under way.`, box };
  }

  const mayHideSetup = readsBox ? !box : !phase;
  const setup = mayHideSetup ? unreportedDialog(profile, evidence, screen) : undefined;
  if (setup) return setup;
  // Only a status is believed before the box is drawn: titles and hooks say "ready" over a sign-in screen too.
  if (!phase && !readsBox) return SILENT;
  if (!box && (!phase || (readsBox && !evidence.turn && phase.source !== 'status'))) return STARTING;
  const isTentative = readsBox && (!box || showsWork || phase?.kind !== 'resting');
  return { isTentative, ...resting(profile, phase, box ? lastTurnLines(screen, box, profile) : []), box };
}

function resting({ state }: Profile, phase: Phase | undefined, lines: string[]): DetectedState {
  const error = paragraphAt(lines, state.screen_error);
  const reply = paragraphAt(lines, state.screen_reply);
  if (phase?.kind !== 'resting')
    return { state: 'idle', reason: 'Its input box is on screen, with no turn under way.' };
  const source = SOURCE_NAMES[phase.source];
  switch (phase.outcome) {
    case 'completed':
      return { state: 'completed', reason: `${source} says that its turn is over.`, words: phase.message ?? reply };
    case 'failed': {
      const words = phase.message ?? error;
      const isUnpainted = state.screen_error !== undefined && words === undefined;
      return {
        state: 'failed',
        reason: `${source} tells of an error.`,
        words,
        ...(isUnpainted && { isTentative: true }),
      };
    }
    case 'unknown': {
      const reason = (shown: string) => `${source} says that its turn is over, and its screen shows ${shown}.`;
      if (error) return { state: 'failed', reason: reason('an error'), words: error };
      if (paragraphAt(lines, state.screen_interrupted)) return { state: 'idle', reason: reason('an interruption') };
      const isUnpainted = state.screen_reply !== undefined && reply === undefined;
      return {
        state: 'completed',
        reason: reason('no error'),
        words: reply,
        ...(isUnpainted && { isTentative: true }),
      };
    }
    default:
      return { state: 'idle', reason: `${source} says that it is ready.`, words: phase.message };
  }
}

function blocked(
  profile: Profile,
  evidence: AgentSignals,
  { source, message: words, dialog: reported, event }: Phase,
  { lines }: ScreenText,
  box: InputBox | undefined,
): DetectedState {
  const message = words === ANY_DIALOG ? undefined : words;
  const menu = box ? undefined : readMenu(lines);
  // Where the screen can be read it is the truth about which of several dialogs a key would answer.
  const fromScreen = profile.input.prompt !== undefined || message === undefined;
  const shown = menu?.text || message || textAbove(lines, lines.length);
  const text = fromScreen ? shown : message;
  // A request for permission may quote any words.
  const isRequest =
    menu?.options.some((label) => /^(yes|allow)\b/i.test(label)) || (!fromScreen && reported === 'permission');
  const isLimit = !isRequest && matches(profile.state.usage_limit, text.split('\n')[0] ?? '');
  const isSetup =
    (reported !== undefined && !['permission', 'question'].includes(reported)) ||
    isLimit ||
    (words === ANY_DIALOG && !isRequest) ||
    (!evidence.isInTurn && (source !== 'status' || /\btrust\b/i.test(text)));
  const isQuestion = reported ? reported === 'question' : matches(profile.dialog.question, text);
  const kind = isQuestion ? 'question' : isSetup ? 'setup' : 'permission';
  const tool = kind === 'permission' && evidence.isInTurn ? evidence.turn?.tool : undefined;
  return {
    state: 'needs-input',
    reason: `${SOURCE_NAMES[source]} says that a dialog is open.`,
    dialog: { ...dialogOf(profile, event, kind, text, menu), ...(tool && !isShownIn(text, tool) && { tool }) },
    menu,
    words: message,
    isTentative: !menu && fromScreen,
    isUndrawn: box !== undefined,
  };
}

/** A dialog cuts a long command short, or loses its start off the top of the screen. */
function isShownIn(text: string, tool: string): boolean {
  const squeezed = (words: string) => words.replace(/[\s│]/g, '');
  return squeezed(text).includes(squeezed(tool.replace(/^[^:]*:?/, '')));
}

/** Sign-in, onboarding and settings screens report nothing. */
function unreportedDialog(profile: Profile, evidence: AgentSignals, { lines }: ScreenText): DetectedState | undefined {
  const found = readMenu(lines);
  const menu = found?.selected === undefined ? undefined : found;
  if (!menu && !matches(profile.state.screen_setup, lines.join('\n'))) return undefined;
  const text = menu?.text ?? textAbove(lines, lines.length);
  return {
    state: 'needs-input',
    reason: 'Its screen shows a dialog in place of its input box.',
    dialog: dialogOf(profile, evidence.phase?.event ?? evidence.startEvent, 'setup', text, menu),
    menu,
    isTentative: true,
  };
}

/** The id leaves out what changes within one dialog: white space, spinners, and options that take text. */
function dialogOf(
  profile: Profile,
  event: number,
  kind: Dialog['kind'],
  shown: string,
  menu: Menu | undefined,
): Dialog {
  const text = kind === 'setup' ? withoutPictures(shown) : shown;
  const hash = createHash('sha256')
    .update(text.replace(/[\s\u2800-\u28ff]/g, ''))
    .digest('hex');
  const { options = [], details = [] } = menu ?? {};
  // With `text_keys`, the option is an answer by itself, and those keys open its field.
  const { text_option, text_keys } = profile.dialog;
  const field = kind === 'question' && !text_keys ? options.findIndex((label) => matches(text_option, label)) : -1;
  return {
    ...{ id: `${event}-${hash.slice(0, 6)}`, kind, text, options },
    ...(details.some(Boolean) && { details }),
    ...(field >= 0 && { textOption: field + 1 }),
  };
}

/** A first run greets with a logo. Nothing is ever left out of a request, where a line of signs can be code. */
function withoutPictures(text: string): string {
  const lines = text.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line));
  return lines.join('\n');
}
