// Works out how an agent's last turn ended, from its signals, its transcript and its screen.

import { REFUSED_PREFIX } from '@roam/protocol/session-text';
import { findLastParagraph, type InputBox, lastTurnLines } from '../adapter-api/input-box.ts';
import { findAdapter } from '../adapters/find-adapter.ts';
import { matches } from '../profile/schema.ts';
import type { Outcome, Phase } from '../signals/agent-signals.ts';
import { type Evidence, readSavedTurnEnd } from '../signals/evidence.ts';
import { type DetectedState, SOURCE_NAMES } from './detected-state.ts';

/** Returns the last turn's output on the screen. */
export function readTurnLines({ profile, screen }: Evidence, box: InputBox | undefined): string[] {
  const above = screen.lines.slice(0, box?.top ?? 0);
  return findAdapter(profile)?.screen?.lastTurn?.(above) ?? lastTurnLines(above, profile);
}

/** A hook that makes the agent go on at the end of a turn is shown like a refusal, but a reply follows it. */
function findRefusal({ profile: { state } }: Evidence, lines: string[]): string | undefined {
  const lastReply = lines.findLastIndex(
    (line) => matches(state.screen_reply, line) && !matches(state.screen_refused, line),
  );
  return findLastParagraph(lines.slice(lastReply + 1), state.screen_refused);
}

function mayBeRefused({ profile, signals: { turn, anyInput } }: Evidence, box: InputBox | undefined): boolean {
  if (!turn || turn.endHook) return false;
  if (!findAdapter(profile)?.screen?.keepsRefusalUp) return true;
  const mayHaveBeenCleared = (anyInput?.event ?? 0) > turn.event;
  return turn.prompt === undefined && (Boolean(box?.draft) || mayHaveBeenCleared);
}

function stateAfter(outcome: Outcome, source: string, words: string | undefined): DetectedState {
  if (outcome === 'failed') return { state: 'failed', reason: `${source} says that there was an error.`, words };
  if (outcome === 'interrupted') return { state: 'idle', reason: `${source} says that the agent is ready.`, words };
  return { state: 'completed', reason: `${source} says that the turn is over.`, words };
}

/** Returns the state of an agent that waits for a prompt. `end` is the signal that says so, if there is one. */
export function describeResting(evidence: Evidence, box: InputBox | undefined, end: Phase | undefined): DetectedState {
  const { state } = evidence.profile;
  const { turn } = evidence.signals;
  const lines = readTurnLines(evidence, box);
  const saved = turn?.reply === undefined ? readSavedTurnEnd(evidence) : undefined;

  const shownRefusal = mayBeRefused(evidence, box) ? findRefusal(evidence, lines) : undefined;
  const refusal = saved?.outcome === 'refused' ? saved.text : shownRefusal;
  if (refusal !== undefined)
    return {
      state: 'idle',
      reason: 'The agent has refused the last prompt.',
      words: REFUSED_PREFIX + refusal,
      refusal,
    };

  const error = findLastParagraph(lines, state.screen_error);
  const reply = findLastParagraph(lines, state.screen_reply);
  const source = end ? SOURCE_NAMES[end.source] : 'The screen';
  if (end?.outcome === 'completed') return stateAfter('completed', source, end.message ?? reply);
  if (end?.outcome === 'failed') {
    const words = end.message ?? error;
    return { ...stateAfter('failed', source, words), ...(state.screen_error && !words && { isTentative: true }) };
  }
  if (end && end.outcome !== 'unknown') return stateAfter('interrupted', source, end.message);

  // The signals do not say how the turn ended.
  if (saved && saved.outcome !== 'refused') return stateAfter(saved.outcome, "The agent's transcript", saved.text);
  const reason = (shown: string) =>
    `${end ? `${source} says that the turn is over, and the` : 'No turn is under way, and the'} screen shows ${shown}.`;
  if (error && turn) return { state: 'failed', reason: reason('an error'), words: error };
  if (findLastParagraph(lines, state.screen_interrupted) !== undefined)
    return { state: 'idle', reason: reason('an interruption') };
  // Where hooks work, one runs at the end of every turn that completes.
  const lacksStopHook = evidence.signals.latest.hook !== undefined && !turn?.endHook;
  if (!end || lacksStopHook)
    return { state: 'idle', reason: "The agent's input box is on screen, with no turn under way." };
  const awaitsReply =
    state.screen_reply !== undefined &&
    (reply === undefined || findAdapter(evidence.profile)?.readTurnEnd !== undefined);
  return { state: 'completed', reason: reason('no error'), words: reply, ...(awaitsReply && { isTentative: true }) };
}

/**
 * Whether more news of how the turn ended is to be expected. The agent reports a refused prompt like any other end of a
 * turn, and shows the refusal only afterwards. And some agents report the end before their hook says what kind it was.
 */
export function awaitsExplanation({ profile, signals }: Evidence, end: Phase, resting: DetectedState): boolean {
  const { turn, delivery, anyInput, latest } = signals;
  if (!turn || turn.endHook || !latest.hook || end.source === 'hook' || resting.refusal !== undefined) return false;
  if (end.outcome === 'unknown') return true;
  const hadPrompt = turn.prompt !== undefined || (delivery?.turn === turn && !delivery.isCommand);
  const endedByItself = (anyInput?.event ?? 0) < turn.event && end.outcome !== 'failed' && !signals.hasBackgroundWork;
  return profile.state.screen_refused !== undefined && hadPrompt && endedByItself;
}
