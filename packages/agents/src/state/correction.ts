// An agent can fail to report the end of a turn. Its state must not stay wrong, so newer evidence overrules the report.
// Silence alone is never such evidence: an agent that waits for a slow model can be still for minutes.

import type { InputBox } from '../adapter-api/input-box.ts';
import { matches } from '../profile/schema.ts';
import type { Phase } from '../signals/agent-signals.ts';
import type { Evidence } from '../signals/evidence.ts';
import { type Fallback, SOURCE_NAMES } from './detected-state.ts';
import { describeResting, readTurnLines } from './turn-end.ts';

/** The output must have been still for this long. Another hook can make an agent go on after its stop hook has run. */
const STILL_MS = 3000;

/** Whether the screen says that no turn is under way. The caller has checked that it shows no sign of work. */
function showsEnd(evidence: Evidence, box: InputBox): boolean {
  const { screen_working, screen_finished, screen_interrupted, screen_refused } = evidence.profile.state;
  if (screen_finished === undefined) return screen_working !== undefined;
  const lines = readTurnLines(evidence, box);
  const last = lines.findLastIndex(Boolean);
  const lastParagraph = lines.slice(lines.lastIndexOf('', last) + 1, last + 1);
  const endings = [screen_finished, screen_interrupted, screen_refused];
  return lastParagraph.some((line) => endings.some((pattern) => matches(pattern, line)));
}

/** Returns the state that is to replace `claim`, which says that a turn or a dialog goes on, if newer evidence is against it. */
export function findCorrection(evidence: Evidence, claim: Phase, box: InputBox | undefined): Fallback | undefined {
  const { profile, signals, screen } = evidence;
  const { dissent, latest } = signals;
  if (matches(profile.state.screen_working, screen.lines.join('\n'))) return undefined;
  if (profile.input.prompt !== undefined && !box) return undefined;
  if (!dissent && !(box && claim.kind === 'working' && showsEnd(evidence, box))) return undefined;

  const witness = dissent ? SOURCE_NAMES[dissent.source].toLowerCase() : 'the screen';
  const claimed = claim.kind === 'working' ? 'a turn is under way' : 'a dialog is open';
  const reason = `The sources disagree. ${SOURCE_NAMES[claim.source]} still says that ${claimed}, but ${witness} has said since that the turn is over, and the output has stopped.`;
  // With only the screen to go by, a turn has ended well if the agent has replied.
  const hasReplied = readTurnLines(evidence, box).some((line) => matches(profile.state.screen_reply, line));
  const end = dissent ?? (hasReplied ? { ...claim, outcome: 'unknown' as const, message: undefined } : undefined);
  const lastSignal = Math.max(...Object.values(latest).map(({ time }) => time));
  return {
    state: { ...describeResting(evidence, box, end), reason, box },
    key: `correction ${claim.event} ${dissent?.event}`,
    afterMs: STILL_MS,
    watched: [lastSignal, ...screen.lines.slice(0, box?.top)].join('\n'),
  };
}
