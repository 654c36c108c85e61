import { type Plan, planAnswer } from '@roam/agents/choice';
import { asPastes, asWritten } from '@roam/agents/message-text';
import type { Choice } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Actor, Dialog } from '@roam/protocol/schemas';
import { pressing, type Step } from '../keyboard.ts';
import type { Occupant } from '../session-agent.ts';
import type { View } from '../state/tracker.ts';

/** Agents hand keys to their input box, and not to a dialog, for a moment after other input. */
const AFTER_INPUT_MS = 1200;
const AFTER_OPENING_MS = 300;

export const STEP_MS = 5000;
const ECHO_MS = 1000;

const lastLine = ({ screen }: View) => screen.lines.findLast(Boolean) ?? '';

interface Answer {
  dialog: string;
  choice: Choice;
}

interface Answerer {
  sender: Actor;
  /** An answer takes a moment, in which its sender may be revoked. */
  credential: AbortSignal;
  /** Called before an answer in words is begun, and before the key that commits any answer. */
  beforeText(): void;
  beforeLastKey(): void;
  onGiven(dialog: Dialog): void;
}

/** Answers one dialog. Only one key of an answer commits it, and that key is sent once. */
export function answer(
  occupant: Occupant,
  { dialog: dialogId, choice }: Answer,
  { sender, credential, beforeText, beforeLastKey, onGiven }: Answerer,
): Promise<void> {
  const { keyboard, observer, session } = occupant;
  const gone = () =>
    new RoamError(
      'no-dialog',
      `That dialog of "${session.name}" is no longer open.`,
      '`roam show` gives the present one, if any.',
    );
  const stuck = (cause: string) => new RoamError('unconfirmed', cause, 'Look at it with `roam screen`, or attach.');

  return keyboard.alone(async () => {
    const first = await observer.look();
    const dialog = first?.verdict.dialog;
    if (!first || dialog?.id !== dialogId) throw gone();
    const plan = planAnswer(first.profile, dialog, choice, lastLine(first));
    // A set-up screen wants a code or a path, and only a question's answer is read as words.
    const isForAgent = dialog.kind === 'question';
    plan.text &&= asWritten({ sender, text: plan.text, isForAgent }).replace(/\s+/g, ' ');
    const { anyInput, blocker } = observer.evidence;
    const notBefore = Math.max((anyInput?.time ?? 0) + AFTER_INPUT_MS, (blocker?.time ?? 0) + AFTER_OPENING_MS);

    const steps = stepsOf(plan, first);
    for (const decide of steps) {
      const isTyped = await keyboard.typeWhen(STEP_MS, (view) => {
        credential.throwIfAborted();
        if (view.isSettled && view.verdict.dialog?.id !== dialogId) throw gone();
        if ((observer.evidence.personsInput?.event ?? 0) > first.guard) {
          throw new RoamError('refused', 'Someone is typing in that dialog.', 'Let them answer, or try again.');
        }
        const step = view.isSettled && Date.now() >= notBefore ? decide(view) : 'wait';
        if (typeof step === 'string') return step;
        if (decide === steps.at(-1)) beforeLastKey();
        else if (step.kind === 'paste') beforeText();
        return step;
      });
      if (!isTyped)
        throw session.isAlive ? stuck('The dialog did not follow the keys, so it was not answered.') : gone();
    }
    onGiven(dialog);
    if (plan.letter) {
      // A program that reads lines echoes the letter and waits. One that reads keys would keep an Enter for later.
      const echoes = ['', ' '].map((gap) => lastLine(first) + gap + plan.letter);
      const awaitsEnter = (view: View) =>
        view.verdict.dialog && view.screen.cursor.x > 0 && echoes.includes(lastLine(view));
      await keyboard.typeWhen(ECHO_MS, (view) => {
        if (awaitsEnter(view)) return pressing(['Enter'], view);
        return view.verdict.dialog?.id === dialogId ? 'wait' : 'stop';
      });
    }
    if (!(await keyboard.sees(STEP_MS, ({ verdict }) => verdict.dialog?.id !== dialogId))) {
      throw stuck('The answer was typed, but the dialog is still open.');
    }
  });
}

type Decide = (view: View) => Step;

function stepsOf({ option, keys, text, letter }: Plan, { profile, verdict: { menu } }: View): Decide[] {
  const press =
    (names: string[]): Decide =>
    (view) =>
      pressing(names, view);
  if (letter) return [press([letter])];
  const steps: Decide[] = [];

  if (
    option !== undefined &&
    menu?.selected !== undefined &&
    (profile.dialog.choose === 'arrows' || !menu.isNumbered)
  ) {
    // Each key waits until the screen shows where the last one led.
    const at =
      (index: number, decide: Decide): Decide =>
      (view) =>
        view.verdict.menu?.selected === index ? decide(view) : 'wait';
    const direction = Math.sign(option - menu.selected);
    for (let index = menu.selected; index !== option; index += direction) {
      steps.push(at(index, press([direction > 0 ? 'Down' : 'Up'])));
    }
    const rest = text === undefined ? [press(['Enter'])] : [...(keys ? [press(keys)] : []), ...typing(text)];
    return [...steps, ...rest.map((decide) => at(option, decide))];
  }
  if (option !== undefined)
    steps.push(press([`${option + 1}`, ...(profile.dialog.choose === 'digit-enter' ? ['Enter'] : [])]));
  if (keys) steps.push(press(keys));
  return text === undefined ? steps : [...steps, ...typing(text)];
}

function typing(line: string): Decide[] {
  return [
    after(AFTER_OPENING_MS, ({ screen, profile }) => ({
      kind: 'paste',
      text: screen.bracketedPaste ? asPastes(line, profile) : line,
    })),
    after(2 * AFTER_OPENING_MS, (view) => pressing(['Enter'], view)),
  ];
}

/** Gives a text field time to open, or to take a paste. */
function after(delayMs: number, decide: Decide): Decide {
  let since: number | undefined;
  return (view) => {
    since ??= performance.now();
    return performance.now() - since < delayMs ? 'wait' : decide(view);
  };
}
