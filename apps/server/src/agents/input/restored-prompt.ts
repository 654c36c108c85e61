// Some agents put a prompt back in their input box when its turn is interrupted or refused. There it would count as a
// draft, and hold every later message.

import { pressKeys } from '../keyboard.ts';
import type { SessionAgent } from '../session-agent.ts';
import { withoutSpace } from './without-space.ts';

/** An agent has restored the prompt within this time. */
const PROMPT_RESTORE_MS = 400;
const CLEARING_MS = 2000;
const COMPARED_LENGTH = 20;

/** A box shows only the end of a long prompt, or a label in place of a long paste. */
function looksLike(draft: string, prompt: string): boolean {
  const shown = withoutSpace(draft);
  const sent = withoutSpace(prompt);
  return (
    /^\[Paste/.test(shown) ||
    [sent.slice(0, COMPARED_LENGTH), sent.slice(-COMPARED_LENGTH)].some((part) => shown.includes(part))
  );
}

/**
 * Empties the box, unless a person has typed after the event `since`. If `prompt` is given, any other text is left alone
 * too, because the key that clears a box makes some agents quit when the box is empty.
 */
export async function clearRestoredPrompt(agent: SessionAgent, since: number, prompt?: string): Promise<void> {
  const { keyboard, tracker } = agent;
  const wasPressed = await keyboard.typeWhen(PROMPT_RESTORE_MS, (observation) => {
    const { state, box } = observation.detected;
    const { clear } = agent.keysFor(observation.profile);
    const hasPersonTyped = (tracker.signals.personsInput?.event ?? 0) > since;
    if (!clear || hasPersonTyped || state === 'working' || state === 'needs-input') return 'stop';
    const isRestored = box?.draft && (prompt === undefined || looksLike(box.draft, prompt));
    return isRestored ? pressKeys(clear, observation) : 'wait';
  });
  if (wasPressed) await keyboard.waitFor(CLEARING_MS, ({ detected }) => !detected.box?.draft);
}
