import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import { ownerOnlyError } from '../../sessions/actor.ts';
import { sessionEndedError } from '../../sessions/errors.ts';
import { typeKeys } from '../../sessions/type-keys.ts';
import { pressKeys } from '../keyboard.ts';
import type { SessionAgent } from '../session-agent.ts';
import type { Observation } from '../state/tracker.ts';

const STEP_TIMEOUT_MS = 5000;

/** Some agents put an interrupted prompt back in their input box. They have done so within this time. */
const PROMPT_RESTORE_MS = 400;

const isInTurn = ({ detected: { state } }: Observation) => state === 'working' || state === 'needs-input';

/** Ends the agent's current turn, if there is one. A program that is not an agent gets Ctrl+C. */
export function interrupt(agent: SessionAgent, actor: Actor): Promise<void> {
  const { keyboard, tracker, session } = agent;
  const isByAgent = actor.kind === 'agent';
  return keyboard.exclusively(async () => {
    const first = await tracker.observe();
    if (!first && session.record.dormant) return;
    if (!first) throw sessionEndedError(session.name);
    if (!first.agent && isByAgent) throw ownerOnlyError('Interrupt a program that is not an agent');
    if (!first.agent) return typeKeys(session, ['C-c'], new Uint8Array());

    // Outside a turn the interrupt key has other meanings, so it is pressed only during one.
    const wasPressed = await keyboard.typeWhen(STEP_TIMEOUT_MS, (observation) => {
      const { dialog } = observation.detected;
      if (!observation.isStable) return 'wait';
      if (dialog && isByAgent) throw ownerOnlyError('Close a dialog');
      if (dialog?.kind === 'setup') {
        throw new RoamError(
          'refused',
          `"${session.name}" is at a set-up screen, not in a turn.`,
          'Use `roam answer`, or attach.',
        );
      }
      if (!isInTurn(observation)) return 'stop';
      agent.interruptedBy = (isByAgent && actor.id) || undefined;
      return pressKeys(observation.profile.input.interrupt, observation);
    });
    if (!wasPressed) return;

    const { turn } = tracker.signals;
    const hasEnded = (observation: Observation) => !isInTurn(observation) || tracker.signals.turn !== turn;
    if (!(await keyboard.waitFor(STEP_TIMEOUT_MS, hasEnded))) {
      throw new RoamError(
        'unconfirmed',
        `"${session.name}" was told to stop, but its turn goes on.`,
        'Try again, or use `roam stop`.',
      );
    }
    await clearRestoredPrompt(agent, first);
  });
}

/** A prompt that is left in the input box would count as a draft, and hold every later message. A person's own draft is kept. */
async function clearRestoredPrompt({ keyboard, tracker }: SessionAgent, before: Observation): Promise<void> {
  const { clear } = before.profile.input;
  if (!clear || before.detected.box?.draft !== '') return;
  await keyboard.typeWhen(PROMPT_RESTORE_MS, (observation) => {
    const hasPersonTyped = (tracker.signals.personsInput?.event ?? 0) > before.guard;
    if (hasPersonTyped || isInTurn(observation)) return 'stop';
    return observation.detected.box?.draft ? pressKeys(clear, observation) : 'wait';
  });
}
