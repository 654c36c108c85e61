// Answers a dialog on an agent's screen, by pressing the keys that a person would press.

import { isDeepStrictEqual } from 'node:util';
import { planAnswer } from '@roam/agents/dialogs/choice';
import { asWritten } from '@roam/agents/message-text';
import type { AgentSignals } from '@roam/agents/signals/agent-signals';
import { ANSWER_NOTE, MOVE_NOTE } from '@roam/agents/signals/input-notes';
import type { Choice } from '@roam/protocol/agents';
import type { DialogKey } from '@roam/protocol/dialog-keys';
import { RoamError } from '@roam/protocol/errors';
import type { Actor, Dialog } from '@roam/protocol/schemas';
import type { Clock } from '../../platform/clock.ts';
import { type Keyboard, pressKeys } from '../keyboard.ts';
import type { SessionAgent } from '../session-agent.ts';
import type { Observation } from '../state/tracker.ts';
import { type DialogAccess, DialogDriver, MOVE_MS } from './dialog-driver.ts';

/** For a moment after other input, agents send keys to their input box even if a dialog has opened. */
const AFTER_INPUT_MS = 1200;
/** A dialog takes this long to accept keys after it opens. */
const AFTER_OPENING_MS = 300;
export const ANSWER_STEP_TIMEOUT_MS = 5000;
const ECHO_TIMEOUT_MS = 1000;

const UNANSWERED = /not answered|unanswered/i;

const lastLine = ({ screen }: Observation) => screen.lines.findLast(Boolean) ?? '';

export interface Answer {
  /** The id of the dialog that the sender saw. */
  dialog: string;
  choice: Choice;
}

interface AnswerOptions {
  sender: Actor;
  clock: Clock;
  /** Aborts if the sender is revoked while the answer is being typed. */
  revoked: AbortSignal;
  /** Called just before the text of an answer in words is pasted. */
  beforeText(): void;
  /** Called just before the key that submits the answer. */
  beforeLastKey(): void;
  /** `subject` says in one line what was asked or approved. */
  onSubmitted(dialog: Dialog, subject: string | undefined): void;
}

const stuckError = (cause: string) =>
  new RoamError('unconfirmed', cause, {
    cli: 'Look at it with `roam screen`. `roam answer --key` presses single keys in it.',
    web: 'Choose “Show the screen” to see the dialog and press keys in it.',
  });

const closedError = ({ session }: SessionAgent) =>
  new RoamError('no-dialog', `That dialog of "${session.name}" is no longer open.`, {
    cli: '`roam show` shows the dialog that is open now, if there is one.',
    web: 'If another dialog has opened, read it before you answer.',
  });

/** Returns the time from which the dialog takes keys. */
function readyAt({ anyInput, blocker }: AgentSignals, { id }: Dialog): number {
  const { event = 0, time = 0, note } = anyInput ?? {};
  // If roam's last key went to this dialog or to the page before it, the input box is not in the way.
  const isWithinDialog = event > Number.parseInt(id, 10) && (note === MOVE_NOTE || note === ANSWER_NOTE);
  const afterInputMs = isWithinDialog ? (note === MOVE_NOTE ? 0 : AFTER_OPENING_MS) : AFTER_INPUT_MS;
  return Math.max(time + afterInputMs, (blocker?.time ?? 0) + AFTER_OPENING_MS);
}

/** Gives access to the dialog that `first` shows, for as long as it stays open and nobody else types in it. */
function accessDialog(agent: SessionAgent, first: Observation, dialog: Dialog, options: AnswerOptions): DialogAccess {
  const { keyboard, tracker, session } = agent;
  const notBefore = readyAt(tracker.signals, dialog);
  const unresponsive = () =>
    session.isAlive
      ? stuckError('The dialog did not respond to the keys as expected, so it was not answered.')
      : closedError(agent);

  function check({ isStable, detected }: Observation): void {
    options.revoked.throwIfAborted();
    if (isStable && detected.dialog?.id !== dialog.id) throw closedError(agent);
    if ((tracker.signals.personsInput?.event ?? 0) > first.guard)
      throw new RoamError('refused', 'Someone is typing in that dialog.', 'Let them answer, or try again.');
  }

  return {
    stuckError: unresponsive,
    async type(decide) {
      const wasTyped = await keyboard.typeWhen(ANSWER_STEP_TIMEOUT_MS, (observation) => {
        check(observation);
        const step = observation.isStable && options.clock.now() >= notBefore ? decide(observation) : 'wait';
        if (typeof step === 'string') return step;
        if (step.note === ANSWER_NOTE) options.beforeLastKey();
        else if (step.kind === 'paste') options.beforeText();
        return step;
      });
      if (!wasTyped) throw unresponsive();
    },
    async waitFor(timeoutMs, test) {
      let found: Observation | undefined;
      await keyboard.waitFor(timeoutMs, (observation) => {
        check(observation);
        found = test(observation) ? observation : undefined;
        return found !== undefined;
      });
      return found;
    },
  };
}

/** An answer may take several keys. Only the last one submits it, and that key is never sent twice. */
export function answerDialog(
  agent: SessionAgent,
  { dialog: dialogId, choice }: Answer,
  options: AnswerOptions,
): Promise<void> {
  const { keyboard, tracker } = agent;
  return keyboard.exclusively(async () => {
    const first = await observeDialog(agent, dialogId);
    const { dialog, menu, words } = first.detected;
    if (!dialog) throw closedError(agent);
    const access = accessDialog(agent, first, dialog, options);
    if (typeof choice === 'object' && 'key' in choice) {
      await pressOneKey(keyboard, access, first, choice.key, options);
      return options.onSubmitted(dialog, words);
    }

    const keys = { ...agent.keysFor(first.profile), ...menu?.keys };
    const plan = planAnswer(
      { profile: first.profile, dialog, menu, cancel: keys.cancel, lastLine: lastLine(first) },
      choice,
    );
    // The agent reads the answer to a question or a plan, so that names its sender. A set-up screen wants a bare code or path.
    plan.text &&= asWritten({ sender: options.sender, text: plan.text, isForAgent: dialog.kind !== 'setup' }).replace(
      /\s+/g,
      ' ',
    );
    await new DialogDriver(first, keys, access, options.clock).follow(plan);
    options.onSubmitted(dialog, words);
    if (plan.letter) await pressEnterIfEchoed(keyboard, first, plan.letter);
    await waitUntilClosed(keyboard, dialog);

    // The last page of a form only asks to submit it, and whoever has answered its last question means to do that.
    const next = tracker.observation;
    const review =
      dialog.kind === 'question' &&
      choice !== 'deny' &&
      next?.detected.menu?.subject === 'review' &&
      next.detected.dialog;
    if (!review || UNANSWERED.test(review.text)) return;
    await new DialogDriver(next, keys, accessDialog(agent, next, review, options), options.clock).follow({ option: 0 });
    await waitUntilClosed(keyboard, review);
  });
}

/** Returns an observation of the dialog with this id. Just after a resize, the screen may take a moment to show it again. */
async function observeDialog(agent: SessionAgent, id: string): Promise<Observation> {
  const { keyboard, tracker } = agent;
  const isStable =
    tracker.observation?.detected.dialog?.id === id && (await keyboard.waitFor(ANSWER_STEP_TIMEOUT_MS, () => true));
  const observation = isStable ? tracker.observation : await tracker.observe();
  if (observation?.detected.dialog?.id !== id) throw closedError(agent);
  return observation;
}

async function waitUntilClosed(keyboard: Keyboard, { id }: Dialog): Promise<void> {
  const hasClosed = ({ detected }: Observation) => detected.dialog?.id !== id;
  if (!(await keyboard.waitFor(ANSWER_STEP_TIMEOUT_MS, hasClosed)))
    throw stuckError('The answer was typed, but the dialog is still open.');
}

/** Returns once the screen shows the key's effect, if it has any. */
async function pressOneKey(
  keyboard: Keyboard,
  access: DialogAccess,
  first: Observation,
  key: DialogKey,
  options: AnswerOptions,
): Promise<void> {
  const mayAnswer =
    key === 'Enter' || key === 'Escape' || (key === 'Space' && first.detected.dialog?.kind === 'permission');
  await access.type((observation) => {
    if (!mayAnswer) options.beforeLastKey();
    return pressKeys([key], observation, mayAnswer ? ANSWER_NOTE : MOVE_NOTE);
  });
  // A timer or a spinner changes the screen too. The next answer must not start from a selection that is about to move.
  const selected = first.detected.menu?.selected;
  if (selected !== undefined && (key === 'Up' || key === 'Down'))
    await keyboard.waitFor(MOVE_MS, ({ detected }) => detected.menu?.selected !== selected);
  else await keyboard.waitFor(ECHO_TIMEOUT_MS, ({ screen }) => !isDeepStrictEqual(screen, first.screen));
}

/**
 * After "y" or "n", a program that reads whole lines echoes the letter and waits for Enter. A program that reads single
 * keys must not get an Enter, because it would apply it to its next question.
 */
async function pressEnterIfEchoed(keyboard: Keyboard, before: Observation, letter: string): Promise<void> {
  const echoes = ['', ' '].map((gap) => lastLine(before) + gap + letter);
  await keyboard.typeWhen(ECHO_TIMEOUT_MS, (observation) => {
    const { dialog } = observation.detected;
    if (dialog && observation.screen.cursor.x > 0 && echoes.includes(lastLine(observation)))
      return pressKeys(['Enter'], observation);
    return dialog?.id === before.detected.dialog?.id ? 'wait' : 'stop';
  });
}
