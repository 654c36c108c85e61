// Decides what a running agent is doing, from its signals and its screen.

import { createHash } from 'node:crypto';
import type { Dialog, State } from '@roam/protocol/schemas';
import type { ScreenText } from '@roam/protocol/terminal';
import { ALL_ADAPTERS } from './adapters/registry.ts';
import type { AgentSignals, Phase, Source } from './agent-signals.ts';
import { findLastParagraph, type InputBox, lastTurnLines, readInputBox } from './input-box.ts';
import { type Menu, readMenu, readTextAbove } from './menu.ts';
import { matches, type Profile } from './profile/schema.ts';

export interface DetectedState {
  state: Exclude<State, 'waiting' | 'stopped'>;
  /** One sentence that says why, for `roam explain`. */
  reason: string;
  dialog?: Dialog;
  menu?: Menu;
  box?: InputBox;
  /** The agent's own text about its dialog, its result or its error. */
  words?: string;
  /** The agent's text about a usage limit, if a limit has stopped the agent. */
  usageLimit?: string;
  /** The screen may still be catching up with a signal, so this state counts only if it lasts. See `TentativeWait`. */
  isTentative?: boolean;
  /** The agent has reported a dialog, but its screen still shows the input box. */
  isUndrawn?: boolean;
  /** The agent has taken a prompt, and will begin it when it has finished starting. */
  hasQueuedPrompt?: boolean;
}

const SOURCE_NAMES: Record<Source, string> = {
  status: "The agent's status report",
  hook: 'A hook',
  title: "The agent's window title",
};

const STARTING: DetectedState = { state: 'running', reason: 'The agent has not shown yet that it is ready.' };

const STARTING_WITH_PROMPT: DetectedState = {
  state: 'running',
  reason: 'The agent has queued a prompt until it has finished starting.',
  hasQueuedPrompt: true,
};

const SETTING_UP: DetectedState = { state: 'running', reason: "The worktree's set-up command is running." };

const NO_SIGNALS: DetectedState = {
  state: 'running',
  reason: 'The program has reported no state (OSC 7501), and its profile has no `input.prompt` to look for.',
};

/**
 * This is a pure function. It never looks at the clock, so an agent that has gone quiet is not assumed to have
 * finished. `isResumed` says that this launch resumed an earlier conversation.
 */
export function detectState(
  profile: Profile,
  signals: AgentSignals,
  screen: ScreenText,
  isResumed = false,
): DetectedState {
  if (signals.isSettingUp) return SETTING_UP;
  const screenText = screen.lines.join('\n');
  const detected = detectFromPhase(profile, signals, screen, screenText);
  if (detected.state !== 'working' && !detected.box && matches(profile.state.screen_starting, screenText)) {
    return STARTING;
  }

  if (detected.state === 'idle' && !signals.turn) return beforeFirstTurn(profile, detected, screenText, isResumed);

  // The agent is about to begin a prompt that a person entered during the last turn.
  const isBetweenTurns =
    detected.box && detected.state !== 'working' && matches(profile.state.screen_queued, screenText);
  return withUsageLimit(profile, isBetweenTurns ? { ...detected, isTentative: true } : detected);
}

/** An agent can look idle while it is still loading its conversation, or while a prompt waits for its start-up to end. */
function beforeFirstTurn(
  { state }: Profile,
  idle: DetectedState,
  screenText: string,
  isResumed: boolean,
): DetectedState {
  const resumingPattern = isResumed ? state.screen_resuming : undefined;
  if (matches(state.screen_queued, screenText)) return STARTING_WITH_PROMPT;
  if (matches(resumingPattern, screenText)) return STARTING;
  // Each pattern stops matching a moment before the agent has loaded the conversation, or has begun the prompt.
  return (resumingPattern ?? state.screen_queued) ? { ...idle, isTentative: true } : idle;
}

/** Only an error or a set-up dialog can announce a usage limit. A reply may just be talking about limits. */
function withUsageLimit(profile: Profile, detected: DetectedState): DetectedState {
  const setupText = detected.dialog?.kind === 'setup' ? detected.dialog.text : undefined;
  const problem = detected.state === 'failed' ? detected.words : setupText;
  return problem && matches(profile.state.usage_limit, problem) ? { ...detected, usageLimit: problem } : detected;
}

function detectFromPhase(
  profile: Profile,
  signals: AgentSignals,
  screen: ScreenText,
  screenText: string,
): DetectedState {
  const { phase, blocker } = signals;
  const expectsBox = profile.input.prompt !== undefined;
  const box = expectsBox ? readInputBox(screen, profile) : undefined;
  const showsWork = matches(profile.state.screen_working, screenText);
  // No hook runs when the user denies a request or interrupts a turn. So if hooks are the only signals, the phase may
  // be out of date, and the screen is trusted instead.
  const trustsScreen = box && profile.state.screen_working !== undefined && !signals.reportsEveryChange;

  if (blocker && !trustsScreen) return describeReportedDialog(profile, signals, blocker, screen, box);
  if (trustsScreen && showsWork) return { state: 'working', reason: 'The screen shows a turn under way.', box };
  if (phase?.kind === 'working' && !trustsScreen) {
    // A dialog about a usage limit can open in the middle of a turn, without any signal.
    const unreported = expectsBox && !box ? findUnreportedDialog(profile, signals, screen) : undefined;
    if (unreported?.dialog && matches(profile.state.usage_limit, unreported.dialog.text)) return unreported;
    return { state: 'working', reason: `${SOURCE_NAMES[phase.source]} says that a turn is under way.`, box };
  }

  const mayShowSetup = expectsBox ? !box : !phase;
  const setup = mayShowSetup ? findUnreportedDialog(profile, signals, screen) : undefined;
  if (setup) return setup;
  if (!phase && !expectsBox) return NO_SIGNALS;
  // Until the input box is drawn, only a status report is believed. Titles and hooks say "ready" at a sign-in screen too.
  if (!box && (!phase || (expectsBox && !signals.turn && phase.source !== 'status'))) return STARTING;
  const isTentative = expectsBox && (!box || showsWork || phase?.kind !== 'resting');
  return { isTentative, ...describeResting(profile, phase, box ? lastTurnLines(screen, box, profile) : []), box };
}

/** Returns the state of an agent that is waiting for a prompt. `turnLines` is the last turn's output on the screen. */
function describeResting({ state }: Profile, phase: Phase | undefined, turnLines: string[]): DetectedState {
  if (phase?.kind !== 'resting') {
    return { state: 'idle', reason: "The agent's input box is on screen, with no turn under way." };
  }
  const error = findLastParagraph(turnLines, state.screen_error);
  const reply = findLastParagraph(turnLines, state.screen_reply);
  const source = SOURCE_NAMES[phase.source];
  switch (phase.outcome) {
    case 'completed':
      return { state: 'completed', reason: `${source} says that the turn is over.`, words: phase.message ?? reply };
    case 'failed': {
      const errorText = phase.message ?? error;
      const awaitsErrorText = state.screen_error !== undefined && errorText === undefined;
      return {
        state: 'failed',
        reason: `${source} says that there was an error.`,
        words: errorText,
        ...(awaitsErrorText && { isTentative: true }),
      };
    }
    case 'unknown': {
      const reason = (shown: string) => `${source} says that the turn is over, and the screen shows ${shown}.`;
      if (error) return { state: 'failed', reason: reason('an error'), words: error };
      if (findLastParagraph(turnLines, state.screen_interrupted)) {
        return { state: 'idle', reason: reason('an interruption') };
      }
      const awaitsReplyText = state.screen_reply !== undefined && reply === undefined;
      return {
        state: 'completed',
        reason: reason('no error'),
        words: reply,
        ...(awaitsReplyText && { isTentative: true }),
      };
    }
    default:
      return { state: 'idle', reason: `${source} says that the agent is ready.`, words: phase.message };
  }
}

const isPlaceholderMessage = (message: string | undefined) =>
  message !== undefined && ALL_ADAPTERS.some((adapter) => adapter.placeholderDialogMessage === message);

/** Returns the state of an agent that has signalled an open dialog, with the dialog's text and options. */
function describeReportedDialog(
  profile: Profile,
  signals: AgentSignals,
  report: Phase,
  { lines }: ScreenText,
  box: InputBox | undefined,
): DetectedState {
  const message = isPlaceholderMessage(report.message) ? undefined : report.message;
  const menu = box ? undefined : readMenu(lines);
  // Several dialogs can be pending, and a key answers the one on screen. So if the profile describes the screen, the
  // screen's text takes priority over the report's.
  const isTextFromScreen = profile.input.prompt !== undefined || message === undefined;
  const text = isTextFromScreen ? menu?.text || message || readTextAbove(lines, lines.length) : message;
  const asksPermission =
    menu?.options.some((label) => /^(yes|allow)\b/i.test(label)) ||
    (!isTextFromScreen && report.dialog === 'permission');
  const kind = classifyDialog(profile, report, { text, asksPermission, isInTurn: signals.isInTurn });
  const tool = kind === 'permission' && signals.isInTurn ? signals.turn?.tool : undefined;
  return {
    state: 'needs-input',
    reason: `${SOURCE_NAMES[report.source]} says that a dialog is open.`,
    dialog: {
      ...buildDialog(profile, report.event, kind, text, menu),
      ...(tool && !showsToolCall(text, tool) && { tool }),
    },
    menu,
    words: message,
    isTentative: !menu && isTextFromScreen,
    isUndrawn: box !== undefined,
  };
}

function classifyDialog(
  profile: Profile,
  { source, message, dialog: reportedKind }: Phase,
  { text, asksPermission, isInTurn }: { text: string; asksPermission: boolean; isInTurn: boolean },
): Dialog['kind'] {
  if (reportedKind ? reportedKind === 'question' : matches(profile.dialog.question, text)) return 'question';
  if (reportedKind !== undefined && reportedKind !== 'permission') return 'setup';
  // A request for permission may quote any text, even text about a usage limit.
  if (!asksPermission) {
    const [firstLine = ''] = text.split('\n');
    if (matches(profile.state.usage_limit, firstLine) || isPlaceholderMessage(message)) return 'setup';
  }
  // Outside a turn, only a status report is believed to be a request for permission, and not if it is about trust.
  if (!isInTurn && (source !== 'status' || /\btrust\b/i.test(text))) return 'setup';
  return 'permission';
}

/** Whether a dialog shows the whole tool call. It may truncate a long command, or scroll its start off the screen. */
function showsToolCall(dialogText: string, toolCall: string): boolean {
  const withoutLayout = (text: string) => text.replace(/[\s│]/g, '');
  const target = toolCall.replace(/^[^:]*:?/, '');
  return withoutLayout(dialogText).includes(withoutLayout(target));
}

/** Agents send no signal for their sign-in, onboarding and settings screens, so those are found on the screen alone. */
function findUnreportedDialog(
  profile: Profile,
  signals: AgentSignals,
  { lines }: ScreenText,
): DetectedState | undefined {
  const found = readMenu(lines);
  // A list with no selected option may be ordinary output.
  const menu = found?.selected === undefined ? undefined : found;
  if (!menu && !matches(profile.state.screen_setup, lines.join('\n'))) return undefined;
  const text = menu?.text ?? readTextAbove(lines, lines.length);
  return {
    state: 'needs-input',
    reason: "The screen shows a dialog in place of the agent's input box.",
    dialog: buildDialog(profile, signals.phase?.event ?? signals.startEvent, 'setup', text, menu),
    menu,
    isTentative: true,
  };
}

/** Spinners are drawn with Braille characters. */
const SPACES_AND_SPINNERS = /[\s\u2800-\u28ff]/g;

/**
 * A dialog's id is the number of the event that opened it, and a hash of its text. The hash leaves out what can change
 * while the dialog stays open: white space, spinners, and the options, since one of them may be a text field.
 */
function buildDialog(
  profile: Profile,
  event: number,
  kind: Dialog['kind'],
  rawText: string,
  menu: Menu | undefined,
): Dialog {
  // Set-up screens often start with a logo. Other dialogs keep every line, because a line of symbols can be code.
  const text = kind === 'setup' ? dropSymbolOnlyLines(rawText) : rawText;
  const hash = createHash('sha256').update(text.replace(SPACES_AND_SPINNERS, '')).digest('hex');
  const { options = [], details = [] } = menu ?? {};
  // If the profile has `text_keys`, the option is not itself a text field: it can be chosen like any other.
  const { text_option, text_keys } = profile.dialog;
  const textField = kind === 'question' && !text_keys ? options.findIndex((label) => matches(text_option, label)) : -1;
  return {
    id: `${event}-${hash.slice(0, 6)}`,
    kind,
    text,
    options,
    ...(details.some(Boolean) && { details }),
    ...(textField >= 0 && { textOption: textField + 1 }),
  };
}

function dropSymbolOnlyLines(text: string): string {
  const lines = text.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line));
  return lines.join('\n');
}
