// The programs that run in fake holders.

import type { HolderLaunch } from '../../../packages/protocol/src/holder.ts';
import type { FakeHolder } from './holder.ts';

const PASTE_MARKS = /\x1b\[20[01]~/g;

/** A program that does nothing by itself, like `cat`. A test makes it draw, report or exit. */
export class FakeProgram {
  /** Every byte that it has read. */
  input = '';
  /** The prompts that have begun a turn. */
  readonly prompts: string[] = [];
  readonly launch: HolderLaunch;
  readonly args: string[];
  protected readonly holder: FakeHolder;

  constructor(holder: FakeHolder, launch: HolderLaunch) {
    this.holder = holder;
    this.launch = launch;
    this.args = launch.command.slice(1);
  }

  get isRunning(): boolean {
    return !this.holder.hasEnded;
  }

  start(): void {}

  read(text: string): void {
    this.input += text;
  }

  draw(text: string): void {
    this.holder.draw(text);
  }

  /** Sends a status report (OSC 7501). */
  report(state: string, message = '', extra = ''): void {
    const encoded = message && `:msg=${Buffer.from(message).toString('base64')}`;
    this.holder.record({ type: 'status', report: `state=${state}${extra}${encoded}` });
  }

  exit(code: number): void {
    this.holder.exit(code);
  }
}

/**
 * Behaves like ../scripted-agent.ts. An order in a prompt says what to do in that turn:
 *
 *   [hold]        works until the test calls `finish`   [permission], [question]  opens a dialog
 *   [error TEXT]  fails with that text                  [background]              leaves a task running
 *   [deaf]        ignores the next Enter
 *
 * Its flags are `--hooks`, `--trust`, `--trust-late`, `--keep-paste`, and `--slow`, with which it waits for `showReady`.
 */
export class FakeAgent extends FakeProgram {
  draft = '';
  /** The text of the open dialog. */
  dialog: string | undefined;
  /** Each key that a dialog has read, with that dialog's text. */
  readonly dialogKeys: { dialog: string; key: string }[] = [];
  private isDeaf = false;
  private asksLate = this.args.includes('--trust-late');
  /** Gets the keys while there is no input box. */
  private onKey: ((key: string) => void) | undefined = () => {};

  start(): void {
    if (!this.args.includes('--slow')) this.showReady();
  }

  showReady(): void {
    this.holder.bracketedPaste = true;
    if (this.args.includes('--trust')) this.askTrust();
    else this.rest('idle');
  }

  read(text: string): void {
    super.read(text);
    // Like the real agents, it takes an Enter that comes with a paste for a part of that paste.
    const isWithPaste = text.includes('\x1b[200~');
    for (const key of text.match(/\x1b\[200~.*?\x1b\[201~|./gsu)) {
      if (this.onKey) this.onKey(key);
      else this.type(key, isWithPaste);
    }
  }

  finish(reply = 'Done.'): void {
    this.hook('Stop', { last_assistant_message: reply });
    this.rest('done', reply);
  }

  /** Ends the turn as an agent does whose last status report is lost. */
  finishWithoutReport(reply: string): void {
    this.hook('Stop', { last_assistant_message: reply });
    this.onKey = undefined;
    this.drawBox();
  }

  private type(key: string, isWithPaste: boolean): void {
    const text = key.replace(PASTE_MARKS, '').replaceAll('\r', '\n');
    if (this.asksLate) {
      this.asksLate = false;
      if (this.args.includes('--keep-paste')) this.draft = text;
      this.askTrust();
    } else if (key === '\r' && this.isDeaf) {
      this.isDeaf = false;
    } else if (key === '\r' && !isWithPaste) {
      const prompt = this.draft;
      this.draft = '';
      if (prompt === '/exit') this.exit(0);
      else if (prompt) this.beginTurn(prompt);
    } else {
      this.draft = key === '\x03' ? '' : this.draft + text;
      this.drawBox();
    }
  }

  private beginTurn(prompt: string): void {
    this.prompts.push(prompt);
    this.draw('Shall I go on, yes or no?\n');
    this.hook('UserPromptSubmit', { prompt });
    this.report('working');
    this.onKey = (key) => key === '\x1b' && this.rest('idle');
    // A notice may quote another agent's prompt, and the order in that quote is not for this agent.
    const [, order, detail] =
      /^(?!\| ).*\[(hold|permission|question|error|background|deaf) ?(.*)\]/m.exec(prompt) ?? [];
    if (order !== 'hold') this.holder.machine.think(() => this.isRunning && this.obey(order, detail));
  }

  private obey(order: string | undefined, detail: string): void {
    this.isDeaf = order === 'deaf';
    if (order === 'permission' || order === 'question') {
      const options = order === 'question' ? ['Apple', 'Pear'] : ['Yes, and always allow it', 'Yes', 'No'];
      this.showMenu(`May I?${detail && `\n${detail}`}`, options, (choice) =>
        choice === 'No' ? this.rest('idle') : this.finish(`You chose: ${choice}`),
      );
      this.report('blocked', 'May I?', `:kind=${order}`);
    } else if (order === 'error') {
      this.rest('error', detail);
    } else {
      if (order === 'background') this.report('working', '', ':id=task');
      this.finish();
    }
  }

  private askTrust(): void {
    this.showMenu('Do you trust this folder?', ['No, exit', 'Yes'], (choice) =>
      choice === 'Yes' ? this.rest('idle') : this.exit(1),
    );
  }

  private showMenu(text: string, options: string[], onChoice: (choice: string) => void): void {
    this.dialog = text;
    this.draw(`${text}\n${options.map((label, index) => `${index ? ' ' : '❯'} ${index + 1}. ${label}`).join('\n')}\n`);
    this.onKey = (key) => {
      this.dialogKeys.push({ dialog: text, key });
      if (key === '\x1b') this.rest('idle');
      else onChoice(options[key === '\r' ? 0 : Number(key) - 1] ?? key);
    };
  }

  private rest(state: string, message?: string): void {
    this.onKey = undefined;
    this.dialog = undefined;
    this.drawBox();
    this.report(state, message);
  }

  private drawBox(): void {
    this.draw(`> ${this.draft.split('\n').slice(-20).join('\n  ')}`);
  }

  private hook(name: string, fields: object): void {
    if (!this.args.includes('--hooks')) return;
    const payload = { roam_source: 'own', hook_event_name: name, session_id: this.args.at(-1), ...fields };
    this.holder.record({ type: 'hook', payload: JSON.stringify(payload) });
  }
}
