// Decides what a running agent is doing, from its signals and its screen.

import { type InputBox, readInputBox } from '../adapter-api/input-box.ts';
import { findAdapter } from '../adapters/find-adapter.ts';
import { announcesUsageLimit, findMenu, readDialog } from '../dialogs/read-dialog.ts';
import { matches } from '../profile/schema.ts';
import type { Phase } from '../signals/agent-signals.ts';
import type { Evidence } from '../signals/evidence.ts';
import { findCorrection } from './correction.ts';
import { type DetectedState, SOURCE_NAMES } from './detected-state.ts';
import { withObstacle } from './obstacles.ts';
import { awaitsExplanation, describeResting } from './turn-end.ts';

/** How long to wait for the hook or the screen that says how a turn ended. */
const EXPLANATION_MS = 1500;
/** How long a dialog that the agent has not reported must stay up during a turn. It may be one that was just answered. */
const UNREPORTED_DIALOG_MS = 3000;
/** How long to wait for an agent's first status report, in case its version sends none. */
const FIRST_REPORT_MS = 10_000;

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

/** This never looks at the clock. Where time matters, it returns a state that is tentative, or that has a fallback. */
export function detectState(evidence: Evidence): DetectedState {
  const { profile, signals, screen } = evidence;
  if (signals.isSettingUp) return SETTING_UP;
  const screenText = screen.lines.join('\n');
  const detected = detectFromPhase(evidence, screenText);
  if (detected.state !== 'working' && !detected.box && matches(profile.state.screen_starting, screenText))
    return withObstacle(evidence, STARTING);
  if (detected.state === 'idle' && !signals.turn) return beforeFirstTurn(evidence, detected, screenText);
  if (detected.state === 'working' || detected.state === 'needs-input') return withUsageLimit(evidence, detected);

  // The agent is about to begin a prompt that a person entered during the last turn.
  const isBetweenTurns = detected.box && matches(profile.state.screen_queued, screenText);
  const limited = withUsageLimit(evidence, isBetweenTurns ? { ...detected, isTentative: true } : detected);
  return limited.usageLimit ? limited : withObstacle(evidence, limited);
}

/** An agent can look idle while it is still loading its conversation, or while a prompt waits for its start-up to end. */
function beforeFirstTurn(evidence: Evidence, idle: DetectedState, screenText: string): DetectedState {
  const { profile, signals, isResumed } = evidence;
  const { state } = profile;
  const resumingPattern = isResumed ? state.screen_resuming : undefined;
  if (matches(state.screen_queued, screenText)) return STARTING_WITH_PROMPT;
  if (matches(resumingPattern, screenText)) return STARTING;
  if (findAdapter(profile)?.screen?.hasProvisionalBox && !signals.phase)
    return { ...STARTING, fallback: { state: idle, key: 'first report', afterMs: FIRST_REPORT_MS } };
  // Each pattern stops matching a moment before the agent has loaded the conversation, or has begun the prompt.
  return withObstacle(evidence, (resumingPattern ?? state.screen_queued) ? { ...idle, isTentative: true } : idle);
}

/** Only an error or a set-up dialog can announce a usage limit. A reply may just be talking about limits. */
function findUsageLimit({ profile, signals }: Evidence, { state, words, dialog }: DetectedState): string | undefined {
  if (state !== 'failed' && dialog?.kind !== 'setup') return undefined;
  // After the error, an agent may ask what to do about it.
  const error = state === 'failed' ? words : signals.turn?.error;
  if (error && matches(profile.state.usage_limit, error)) return error;
  return dialog && announcesUsageLimit(profile, dialog.text) ? dialog.text : undefined;
}

function withUsageLimit(evidence: Evidence, detected: DetectedState): DetectedState {
  const { state } = evidence.profile;
  const usageLimit = findUsageLimit(evidence, detected);
  if (!usageLimit) return detected;
  const modelLimit = state.model_limit === undefined ? null : new RegExp(state.model_limit).exec(usageLimit);
  return { ...detected, usageLimit, ...(modelLimit && { limitedModel: modelLimit[1] ?? '' }) };
}

function detectFromPhase(evidence: Evidence, screenText: string): DetectedState {
  const { profile, signals, screen } = evidence;
  const { phase, blocker } = signals;
  const expectsBox = profile.input.prompt !== undefined;
  const box = expectsBox ? (findAdapter(profile)?.screen?.readBox ?? readInputBox)(screen, profile) : undefined;
  const showsWork = matches(profile.state.screen_working, screenText);
  // No hook runs when the user denies a request or interrupts a turn. So if hooks are the only signals, the phase may
  // be out of date, and the screen is trusted instead.
  const canShowWork =
    profile.state.screen_working !== undefined && !findAdapter(profile)?.screen?.coversWork?.test(screenText);
  const trustsScreen = box && canShowWork && !signals.reportsEveryChange;

  if (blocker && !trustsScreen) return describeReportedDialog(evidence, blocker, box);
  if (trustsScreen && showsWork) return { state: 'working', reason: 'The screen shows a turn under way.', box };
  if (phase?.kind === 'working' && !trustsScreen) return describeWorking(evidence, phase, box);

  const mayShowSetup = expectsBox ? !box : !phase;
  const setup = mayShowSetup ? findUnreportedDialog(evidence) : undefined;
  if (setup) return setup;
  if (!phase && !expectsBox) return NO_SIGNALS;
  // Until the input box is drawn, only a status report is believed. Titles and hooks say "ready" at a sign-in screen too.
  if (!box && (!phase || (expectsBox && !signals.turn && phase.source !== 'status'))) return STARTING;

  const end = phase?.kind === 'resting' ? phase : undefined;
  const resting = {
    isTentative: expectsBox && (!box || showsWork || !end),
    ...describeResting(evidence, box, end),
    box,
  };
  if (!end || !awaitsExplanation(evidence, end, resting)) return resting;
  const state = withUsageLimit(evidence, resting);
  const fallback = { state, key: `end ${signals.turn?.event}`, afterMs: EXPLANATION_MS, since: end.time };
  return { state: 'working', reason: 'The agent has yet to say how its turn has ended.', box, fallback };
}

function describeWorking(evidence: Evidence, phase: Phase, box: InputBox | undefined): DetectedState {
  const { profile, signals } = evidence;
  const working: DetectedState = {
    state: 'working',
    reason: `${SOURCE_NAMES[phase.source]} says that a turn is under way.`,
    box,
  };
  const unreported = profile.input.prompt !== undefined && !box ? findUnreportedDialog(evidence) : undefined;
  if (!unreported?.dialog) return { ...working, fallback: findCorrection(evidence, phase, box) };

  // Agents do not report all of their dialogs: not one about a usage limit, for example, nor a form from an extension.
  const isAnnounced =
    !signals.reportsEveryChange || (signals.calls.lastAsk ?? 0) > Math.max(phase.event, signals.anyInput?.event ?? 0);
  const isInForm = unreported.isFromHook || unreported.menu?.subject === 'review';
  if (isAnnounced || isInForm || announcesUsageLimit(profile, unreported.dialog.text)) return unreported;
  return { ...working, fallback: { state: unreported, key: `dialog ${phase.event}`, afterMs: UNREPORTED_DIALOG_MS } };
}

/** Returns the state of an agent that has signalled an open dialog. */
function describeReportedDialog(evidence: Evidence, report: Phase, box: InputBox | undefined): DetectedState {
  return {
    state: 'needs-input',
    reason: `${SOURCE_NAMES[report.source]} says that a dialog is open.`,
    ...readDialog(evidence, box ? undefined : findMenu(evidence), report),
    isUndrawn: box !== undefined,
    fallback: box && findCorrection(evidence, report, box),
  };
}

/** Agents send no signal for their sign-in, onboarding and settings screens, so those are found on the screen alone. */
function findUnreportedDialog(evidence: Evidence): DetectedState | undefined {
  const found = findMenu(evidence);
  // A list with no selected option may be ordinary output, unless the agent's adapter has recognised it.
  const menu = found?.selected === undefined && found?.kind === undefined ? undefined : found;
  if (!menu && !matches(evidence.profile.state.screen_setup, evidence.screen.lines.join('\n'))) return undefined;
  const reason = "The screen shows a dialog in place of the agent's input box.";
  return { state: 'needs-input', reason, ...readDialog(evidence, menu), isTentative: true };
}
