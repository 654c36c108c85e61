import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { AgentSignals } from '@roam/agents/signals/agent-signals';
import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import type { Clock } from '../../platform/clock.ts';
import { ownerOnlyError } from '../../sessions/actor.ts';
import { sessionEndedError } from '../../sessions/errors.ts';
import { typeKeys } from '../../sessions/type-keys.ts';
import { pressKeys } from '../keyboard.ts';
import type { SessionAgent } from '../session-agent.ts';
import { ACCEPT_TIMEOUT_MS, type Observation } from '../state/tracker.ts';
import { clearRestoredPrompt } from './restored-prompt.ts';

const STEP_TIMEOUT_MS = 5000;

/** Agents take two Escapes that they read together for a single key. */
const KEY_GAP_MS = 80;
const HINT_TIMEOUT_MS = 1000;

/**
 * The keys are pressed again after each of these waits. In an editor's insert mode, Escape only leaves that mode. And
 * Gemini and OpenCode can ignore the keys during the first seconds of a turn. The waits are long, because two quick Escapes
 * mean something else to most agents.
 */
const REPEAT_WAITS_MS = [900, 2000, 2000, 2000];

/** Keys that begin with text could be typed into the input box twice. A second Ctrl+C or Ctrl+D quits most agents. */
const isRepeatable = (keys: string[]) =>
  /^(Escape$|[CM]-|F\d|\x1b)/.test(keys[0] ?? '') && !keys.includes('C-c') && !keys.includes('C-d');

const isInTurn = ({ detected: { state, isObstacle } }: Pick<Observation, 'detected'>) =>
  state === 'working' || (state === 'needs-input' && !isObstacle);

/** Newer evidence says that the turn is over, and the state is about to follow it. */
function isEnding(observation: Observation | undefined): boolean {
  const next = observation?.detected.fallback?.state;
  return next !== undefined && !isInTurn({ detected: next });
}

/** Ends the agent's current turn, if there is one. A program that is not an agent gets Ctrl+C. */
export function interrupt(agent: SessionAgent, actor: Actor, clock: Clock): Promise<void> {
  const { keyboard, tracker, session } = agent;
  const isByAgent = actor.kind === 'agent';
  return keyboard.exclusively(async () => {
    await waitForSubmittedTurn(agent, clock);
    const first = await tracker.observe();
    if (!first && session.record.dormant) return;
    if (!first) throw sessionEndedError(session.name);
    if (!first.agent && isByAgent) throw ownerOnlyError('Interrupt a program that is not an agent');
    if (!first.agent) return typeKeys(session, ['C-c'], new Uint8Array());

    const keys = agent.keysFor(first.profile);
    // The turn at the last key press. The screen can show a turn before the agent reports it, and then this is undefined.
    let turn: AgentSignals['turn'];
    let hasPressed = false;
    const hasEnded = (observation: Observation) =>
      !isInTurn(observation) || (turn !== undefined && tracker.signals.turn !== turn);

    /** Outside a turn the keys have other meanings, so each is pressed only during the turn. */
    const press = (key: string) =>
      keyboard.typeWhen(STEP_TIMEOUT_MS, (observation) => {
        if (!observation.isStable) return 'wait';
        if (hasEnded(observation)) return 'stop';
        checkDialog(observation, agent, isByAgent);
        agent.interruptedBy = (isByAgent && actor.id) || undefined;
        turn = tracker.signals.isInTurn ? tracker.signals.turn : undefined;
        return pressKeys([key], observation);
      });

    for (const waitMs of [...(isRepeatable(keys.interrupt) ? REPEAT_WAITS_MS : []), STEP_TIMEOUT_MS]) {
      const keysToPress: string[] = hasPressed && isEnding(tracker.observation) ? [] : keys.interrupt;
      for (const [index, key] of keysToPress.entries()) {
        if (index > 0) await waitUntilKeyIsRead(agent, first, clock);
        hasPressed = (await press(key)) || hasPressed;
      }
      if (!hasPressed) return;
      if (!(await keyboard.waitFor(waitMs, hasEnded))) continue;
      // A person's own draft is kept.
      if (first.detected.box?.draft === '') await clearRestoredPrompt(agent, first.guard);
      return;
    }
    throw new RoamError('unconfirmed', `"${session.name}" was told to stop, but its turn goes on.`, {
      cli: 'Try again, or use `roam stop`.',
      web: 'Try again, or choose Stop in its menu.',
    });
  });
}

/** An agent takes a moment to report the turn of a message that roam has submitted. An interruption is meant for that turn. */
async function waitForSubmittedTurn({ keyboard, tracker }: SessionAgent, clock: Clock): Promise<void> {
  const { delivery } = tracker.signals;
  if (!tracker.observation?.agent || !delivery?.entered || delivery.turn || delivery.isCommand) return;
  await keyboard.waitFor(
    delivery.entered.time + ACCEPT_TIMEOUT_MS - clock.now(),
    (observation) => delivery.turn !== undefined || isInTurn(observation),
  );
}

/** A busy agent can take longer than the usual gap. Its hint, if it has one, shows that it has read the key. */
async function waitUntilKeyIsRead({ keyboard }: SessionAgent, { profile }: Observation, clock: Clock): Promise<void> {
  await clock.sleep(KEY_GAP_MS);
  const hint = findAdapter(profile)?.screen?.asksForSecondKey;
  if (hint) await keyboard.waitFor(HINT_TIMEOUT_MS, (now) => !isInTurn(now) || hint.test(now.screen.lines.join('\n')));
}

function checkDialog({ detected: { dialog } }: Observation, { session }: SessionAgent, isByAgent: boolean): void {
  if (dialog && isByAgent) throw ownerOnlyError('Close a dialog');
  if (dialog?.kind === 'setup')
    throw new RoamError('refused', `"${session.name}" is at a set-up screen, not in a turn.`, {
      cli: 'Use `roam answer`, or attach.',
      web: 'Answer the dialog first.',
    });
}
