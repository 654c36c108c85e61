// When a message cannot get through to an agent, the session needs a person, even though the agent says that it is ready.
// roam then makes up a dialog that says why, so that every client and every notification can show it.

import type { Keys } from '../adapter-api/keys.ts';
import type { Menu } from '../adapter-api/menu.ts';
import { buildDialog, dialogId } from '../dialogs/read-dialog.ts';
import type { Evidence } from '../signals/evidence.ts';
import type { DetectedState } from './detected-state.ts';

/** How long each obstacle must last. A person may be about to send their draft, and an agent may be slow to start. */
const DRAFT_MS = 30_000;
const NO_BOX_MS = 5000;
const START_UP_MS = 15_000;

const MAX_QUOTE_LENGTH = 500;

function draftMenu({ submit, clear }: Keys): Menu {
  const options = [
    { label: 'Submit it', detail: '', keys: submit },
    ...(clear ? [{ label: 'Discard it', detail: '', keys: clear }] : []),
  ];
  return { text: '', options, selected: undefined, isNumbered: false };
}

function obstacle(evidence: Evidence, { box }: DetectedState, why: string): DetectedState {
  const { signals, screen } = evidence;
  const event = Math.max(signals.delivery?.pasted ?? 0, signals.turn?.event ?? signals.startEvent);
  const menu = box?.draft ? draftMenu(evidence.readKeys()) : undefined;
  const shown = box?.draft ? box.draft.slice(0, MAX_QUOTE_LENGTH) : screen.lines.filter(Boolean).join('\n');
  const dialog = buildDialog(dialogId(event, why + (box?.draft ?? '')), 'setup', `${why}\n\n${shown}`, menu);
  return {
    state: 'needs-input',
    reason: why,
    words: why,
    dialog: menu ? dialog : { ...dialog, needsKeys: true, ...(box && { takesMessage: true }) },
    menu,
    box,
    isObstacle: true,
  };
}

/** `detected` is the state of an agent that is starting or resting. */
export function withObstacle(evidence: Evidence, detected: DetectedState): DetectedState {
  const { profile, signals, screen, hasWaitingMessage, isDeliveryUnconfirmed } = evidence;
  const { box } = detected;
  const after = (afterMs: number, why: string, watched?: string): DetectedState => ({
    ...detected,
    fallback: { state: obstacle(evidence, detected, why), key: `${why} ${box?.draft}`, afterMs, watched },
  });

  const { delivery, turn } = signals;
  if (isDeliveryUnconfirmed && delivery && !delivery.isAttended && (turn?.event ?? 0) < delivery.pasted) {
    const why = box?.draft
      ? "The message could not be submitted. It is still in the agent's input box."
      : 'The message was typed, but the agent did not begin a turn with it.';
    return obstacle(evidence, detected, why);
  }
  if (profile.input.prompt === undefined) return detected;

  const letters = screen.lines.join('').replace(/\P{L}/gu, '');
  const isStarting = detected.state === 'running' || !turn;
  if (!box && letters && (hasWaitingMessage || detected.state === 'running')) {
    const why = "The agent's input box is not on its screen, so it cannot be sent a message.";
    return after(isStarting ? START_UP_MS : NO_BOX_MS, why, isStarting ? letters : undefined);
  }
  if (box?.draft && hasWaitingMessage)
    return after(DRAFT_MS, "A message cannot be sent, because there is a draft in the agent's input box.");
  return detected;
}
