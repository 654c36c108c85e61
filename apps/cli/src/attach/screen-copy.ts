import { MIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import type { Emulator } from '@roam/terminal/emulator';

/** How much output is kept unparsed. Parsing this much takes about a tenth of a second at worst. */
const MAX_UNPARSED_BYTES = MIB;

/**
 * A copy of the screen that the user's terminal shows. It only collects output until someone needs the screen, so an
 * attach starts without loading an emulator, and a flood is not parsed twice.
 */
export class ScreenCopy {
  /** False once output has been dropped. Only a new snapshot can then tell the screen for certain. */
  isExact = true;

  private emulator: Emulator | undefined;
  private unparsed: Uint8Array[] = [];
  private unparsedBytes = 0;
  private readonly size: Size;
  private readonly snapshot: Uint8Array;
  private readonly emulatorClass: () => typeof Emulator | undefined;

  /** `emulatorClass` returns undefined until the emulator's code has been loaded. */
  constructor({ cols, rows }: Size, snapshot: Uint8Array, emulatorClass: () => typeof Emulator | undefined) {
    this.emulatorClass = emulatorClass;
    this.size = { cols, rows };
    this.snapshot = snapshot;
  }

  add(output: Uint8Array): void {
    this.unparsed.push(output);
    this.unparsedBytes += output.length;
    if (this.unparsedBytes <= MAX_UNPARSED_BYTES) return;
    this.unparsed = this.unparsed.slice(this.unparsed.length >> 1);
    this.unparsedBytes = this.unparsed.reduce((sum, { length }) => sum + length, 0);
    this.isExact = false;
  }

  /** Returns the emulator, brought up to date, or undefined if its code has not been loaded. */
  read(): Emulator | undefined {
    const EmulatorClass = this.emulatorClass();
    if (!EmulatorClass) return undefined;
    if (!this.emulator) {
      this.emulator = new EmulatorClass(this.size, { scrollback: 0 });
      this.emulator.write(this.snapshot);
    }
    if (this.unparsed.length > 0) this.emulator.write(Buffer.concat(this.unparsed));
    this.unparsed = [];
    this.unparsedBytes = 0;
    return this.emulator;
  }
}
