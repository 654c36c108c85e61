// Answers a dialog on an agent's screen, by pressing the keys that a person would press.

import { type Plan, planAnswer } from '@roam/agents/choice';
import { asPastes, asWritten } from '@roam/agents/message-text';
import type { Choice } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Actor, Dialog } from '@roam/protocol/schemas';
import type { Clock } from '../../platform/clock.ts';
import { type Keyboard, pressKeys, type Step } from '../keyboard.ts';
import type { SessionAgent } from '../session-agent.ts';
import type { Observation } from '../state/tracker.ts';

/** For a moment after other input, agents send keys to their input box even if a dialog has opened. */
const AFTER_INPUT_MS = 1200;
/** A dialog or a text field takes this long to accept keys after it opens. */
const AFTER_OPENING_MS = 300;
export const ANSWER_STEP_TIMEOUT_MS = 5000;
const ECHO_TIMEOUT_MS = 1000;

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
  onSubmitted(dialog: Dialog): void;
}

/** One step of an answer. It looks at an observation, and returns the keys to press or says to wait. */
type AnswerStep = (observation: Observation) => Step;

/** An answer may take several keys. Only the last one submits it, and that key is never sent twice. */
export function answerDialog(
  agent: SessionAgent,
  { dialog: dialogId, choice }: Answer,
  options: AnswerOptions,
): Promise<void> {
  const { sender, clock, revoked } = options;
  const { keyboard, tracker, session } = agent;
  const closedError = () =>
    new RoamError(
      'no-dialog',
      `That dialog of "${session.name}" is no longer open.`,
      '`roam show` shows the dialog that is open now, if there is one.',
    );
  const stuckError = (cause: string) =>
    new RoamError('unconfirmed', cause, 'Look at it with `roam screen`, or attach.');

  return keyboard.exclusively(async () => {
    const first = await tracker.observe();
    const dialog = first?.detected.dialog;
    if (!first || dialog?.id !== dialogId) throw closedError();
    const plan = planAnswer(first.profile, dialog, choice, lastLine(first));
    // Only the answer to a question is read by the agent, and may name its sender. A set-up screen wants a bare code or path.
    const isForAgent = dialog.kind === 'question';
    plan.text &&= asWritten({ sender, text: plan.text, isForAgent }).replace(/\s+/g, ' ');
    const { anyInput, blocker } = tracker.signals;
    const notBefore = Math.max((anyInput?.time ?? 0) + AFTER_INPUT_MS, (blocker?.time ?? 0) + AFTER_OPENING_MS);

    const steps = stepsFor(plan, first, clock);
    for (const decide of steps) {
      const wasTyped = await keyboard.typeWhen(ANSWER_STEP_TIMEOUT_MS, (observation) => {
        revoked.throwIfAborted();
        if (observation.isStable && observation.detected.dialog?.id !== dialogId) throw closedError();
        if ((tracker.signals.personsInput?.event ?? 0) > first.guard) {
          throw new RoamError('refused', 'Someone is typing in that dialog.', 'Let them answer, or try again.');
        }
        const step = observation.isStable && clock.now() >= notBefore ? decide(observation) : 'wait';
        if (typeof step === 'string') return step;
        if (decide === steps.at(-1)) options.beforeLastKey();
        else if (step.kind === 'paste') options.beforeText();
        return step;
      });
      if (wasTyped) continue;
      throw session.isAlive
        ? stuckError('The dialog did not respond to the keys as expected, so it was not answered.')
        : closedError();
    }
    options.onSubmitted(dialog);

    if (plan.letter) await pressEnterIfEchoed(keyboard, first, plan.letter);
    if (!(await keyboard.waitFor(ANSWER_STEP_TIMEOUT_MS, ({ detected }) => detected.dialog?.id !== dialogId))) {
      throw stuckError('The answer was typed, but the dialog is still open.');
    }
  });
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

function press(keys: string[]): AnswerStep {
  return (observation) => pressKeys(keys, observation);
}

/** Holds a step back until the menu shows this option as selected. */
function whenSelected(index: number, step: AnswerStep): AnswerStep {
  return (observation) => (observation.detected.menu?.selected === index ? step(observation) : 'wait');
}

/** Holds a step back for a while after its turn has come. */
function delayed(clock: Clock, delayMs: number, step: AnswerStep): AnswerStep {
  let since: number | undefined;
  return (observation) => {
    since ??= clock.monotonic();
    return clock.monotonic() - since < delayMs ? 'wait' : step(observation);
  };
}

function stepsFor(
  { option, keys, text, letter }: Plan,
  { profile, detected: { menu } }: Observation,
  clock: Clock,
): AnswerStep[] {
  if (letter) return [press([letter])];
  const keySteps = keys ? [press(keys)] : [];
  const textSteps = text === undefined ? [] : typeLine(text, clock);
  if (option === undefined) return [...keySteps, ...textSteps];

  const { choose } = profile.dialog;
  if (menu?.selected === undefined || (choose !== 'arrows' && menu.isNumbered))
    return [press([`${option + 1}`, ...(choose === 'digit-enter' ? ['Enter'] : [])]), ...keySteps, ...textSteps];

  // Each arrow key waits until the screen shows the effect of the one before it.
  const arrowSteps: AnswerStep[] = [];
  const direction = Math.sign(option - menu.selected);
  for (let index = menu.selected; index !== option; index += direction)
    arrowSteps.push(whenSelected(index, press([direction > 0 ? 'Down' : 'Up'])));
  const submitSteps = text === undefined ? [press(['Enter'])] : [...keySteps, ...textSteps];
  return [...arrowSteps, ...submitSteps.map((step) => whenSelected(option, step))];
}

/** The delays give the text field time to open, and then to take the paste. */
function typeLine(line: string, clock: Clock): AnswerStep[] {
  return [
    delayed(clock, AFTER_OPENING_MS, ({ screen, profile }) => ({
      kind: 'paste',
      text: screen.bracketedPaste ? asPastes(line, profile) : line,
    })),
    delayed(clock, 2 * AFTER_OPENING_MS, press(['Enter'])),
  ];
}
