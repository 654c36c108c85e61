import type { Keys } from '@roam/agents/adapter-api/keys';
import { type Menu, type MenuKeys, SUBMIT_ROW } from '@roam/agents/adapter-api/menu';
import type { Plan } from '@roam/agents/dialogs/choice';
import { asPastes } from '@roam/agents/message-text';
import { ANSWER_NOTE, MOVE_NOTE } from '@roam/agents/signals/input-notes';
import type { Clock } from '../../platform/clock.ts';
import { pressKeys, type Step } from '../keyboard.ts';
import type { Observation } from '../state/tracker.ts';

/** A text field takes this long to open, and twice as long to take in a paste. */
const FIELD_MS = 300;
/** How long the selection may take to follow a key. */
export const MOVE_MS = 2500;
const MAX_DIGIT = 9;

/** What the driver may do in the one dialog that it is answering. Each function throws if that dialog has closed. */
export interface DialogAccess {
  /** Types what `decide` returns. It throws if `decide` goes on waiting for too long. */
  type(decide: (observation: Observation) => Step): Promise<void>;
  /** Returns the first observation that passes the test, or else undefined after the timeout. */
  waitFor(timeoutMs: number, test: (observation: Observation) => boolean): Promise<Observation | undefined>;
  /** Returns the error for a dialog that does not respond. */
  stuckError(): Error;
}

/**
 * Works through a dialog's options, tick boxes and text field, as a person would. Each key waits until the screen shows
 * the effect of the one before it. Only the last key gives the answer, and it carries `ANSWER_NOTE`.
 */
export class DialogDriver {
  private menu: Menu | undefined;
  private readonly keys: Keys & MenuKeys;
  private readonly style: Observation['profile']['dialog']['choose'];
  private readonly access: DialogAccess;
  private readonly clock: Clock;

  constructor({ detected, profile }: Observation, keys: Keys, access: DialogAccess, clock: Clock) {
    this.menu = detected.menu;
    this.keys = { ...keys, ...detected.menu?.keys };
    this.style = profile.dialog.choose;
    this.access = access;
    this.clock = clock;
  }

  async follow({ option, ticks, text, keys, letter }: Plan): Promise<void> {
    if (ticks) await this.setTicks(ticks);
    if (text !== undefined) await this.fillField(option, text);

    if (ticks) return this.submitTicks(text !== undefined);
    if (text !== undefined) return this.press(this.keys.submitText, ANSWER_NOTE);
    return option === undefined ? this.press(keys ?? [letter ?? ''], ANSWER_NOTE) : this.choose(option);
  }

  /** With `selected`, the keys are pressed only while the screen shows that row as selected. */
  private press(keys: string[], note: string, selected?: number): Promise<void> {
    return this.access.type((observation) =>
      selected === undefined || observation.detected.menu?.selected === selected
        ? pressKeys(keys, observation, note)
        : 'wait',
    );
  }

  /** Returns the keys that name an option by its number, if the menu takes numbers. */
  private digitFor(index: number): string[] | undefined {
    const isTypedNumber = this.style === 'digit-enter';
    const takesIt = this.menu?.isNumbered !== false && (index < MAX_DIGIT || this.style !== 'arrows');
    return takesIt ? [`${index + 1}`, ...(isTypedNumber ? ['Enter'] : [])] : undefined;
  }

  /** Returns the option's number as keys, if that is the way to reach it rather than the arrow keys. */
  private shortcutFor(index: number): string[] | undefined {
    const prefersDigit = this.keys.usesDigits || this.style !== 'arrows' || this.menu?.selected === undefined;
    return prefersDigit ? this.digitFor(index) : undefined;
  }

  private async waitForMenu(test: (menu: Menu) => boolean): Promise<boolean> {
    const observation = await this.access.waitFor(
      MOVE_MS,
      ({ detected: { menu } }) => menu !== undefined && test(menu),
    );
    this.menu = observation?.detected.menu ?? this.menu;
    return observation !== undefined;
  }

  /** Moves the selection to a row. Returns false if a key does not move it. */
  private async select(target: number): Promise<boolean> {
    for (let presses = 0; this.menu?.selected !== target; presses++) {
      const { selected, options = [] } = this.menu ?? {};
      if (presses > 2 * options.length) return false;
      // A selection that is out of sight comes into view when it moves.
      const wrapsAround = target === SUBMIT_ROW && this.keys.isFieldLast;
      const isDown = !wrapsAround && (selected === undefined || selected < target);
      await this.press(isDown ? this.keys.next : this.keys.previous, MOVE_NOTE, selected);
      if (!(await this.waitForMenu((menu) => menu.selected !== selected && menu.selected !== undefined))) return false;
    }
    return true;
  }

  private async selectOrThrow(target: number): Promise<void> {
    if (!(await this.select(target))) throw this.access.stuckError();
  }

  private async choose(index: number): Promise<void> {
    const direct = this.menu?.options[index]?.keys ?? this.shortcutFor(index);
    if (direct) return this.press(direct, ANSWER_NOTE);
    if (this.keys.choose && (await this.select(index))) return this.press(this.keys.choose, ANSWER_NOTE, index);
    // The user has unbound a key, or the list ignores it. A number chooses the same option wherever the selection is.
    const digit = this.digitFor(index);
    if (!digit) throw this.access.stuckError();
    return this.press(digit, ANSWER_NOTE);
  }

  private async setTicks(ticks: number[]): Promise<void> {
    const { options = [], textOption, allOption } = this.menu ?? {};
    for (const index of options.keys()) {
      if (index === textOption || index === allOption) continue;
      const isWanted = ticks.includes(index);
      const isDone = (menu: Menu | undefined) => (menu?.options[index]?.isTicked ?? false) === isWanted;
      const digit = this.keys.usesDigits ? this.digitFor(index) : undefined;
      // Selecting a row brings it into view, and only then is it known whether it is ticked.
      if (!digit) await this.selectOrThrow(index);
      if (isDone(this.menu)) continue;
      await this.press(digit ?? ['Space'], MOVE_NOTE, digit ? undefined : index);
      // A list that takes numbers does not scroll, so the row may stay out of sight.
      if (!(await this.waitForMenu(isDone)) && !digit) throw this.access.stuckError();
    }
  }

  private async submitTicks(hasText: boolean): Promise<void> {
    const { closeText, submitTicks, submitText, isFieldLast, choose = ['Enter'] } = this.keys;
    if (hasText && isFieldLast) return this.press(submitText, ANSWER_NOTE);
    if (hasText && closeText) {
      await this.press(closeText, MOVE_NOTE);
      await this.clock.sleep(FIELD_MS);
    }
    if (submitTicks) return this.press(submitTicks, ANSWER_NOTE);
    await this.selectOrThrow(SUBMIT_ROW);
    return this.press(choose, ANSWER_NOTE, SUBMIT_ROW);
  }

  /** A field that was off the screen may turn out to be further down. Enter on the row above it would choose that row. */
  private async selectField(expected: number): Promise<void> {
    await this.selectOrThrow(expected);
    const actual = this.menu?.textOption ?? expected;
    if (actual > expected) await this.selectField(actual);
  }

  /** Without an `option`, the dialog is itself the text field. */
  private async fillField(option: number | undefined, text: string): Promise<void> {
    if (option !== undefined) {
      const shortcut = this.shortcutFor(option);
      if (shortcut) await this.press(shortcut, MOVE_NOTE);
      else await this.selectField(option);
      const opening = this.keys.openText ?? (shortcut ? undefined : this.keys.enterText);
      if (opening) await this.press(opening, MOVE_NOTE);
    }
    await this.clock.sleep(FIELD_MS);
    await this.access.type(({ screen, profile }) => ({
      kind: 'paste',
      text: screen.bracketedPaste ? asPastes(text, profile) : text,
      note: MOVE_NOTE,
    }));
    await this.clock.sleep(2 * FIELD_MS);
  }
}
