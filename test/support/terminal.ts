import { closeSync, constants, openSync } from 'node:fs';
import unicode from '@xterm/addon-unicode11';
import xterm from '@xterm/headless';
import pty from 'node-pty';
import { expect } from './expect.ts';

/** A person's terminal: a real PTY, with an emulator of its own that answers queries and knows nothing of roam. */
export class UserTerminal {
  /** Everything that the terminal was sent. */
  received = '';

  constructor([program, ...args], { env, cwd, cols = 100, rows = 30, colours }) {
    this.xterm = new xterm.Terminal({
      cols,
      rows,
      scrollback: 100_000,
      allowProposedApi: true,
      vtExtensions: { kittyKeyboard: true },
    });
    this.xterm.loadAddon(new unicode.Unicode11Addon());
    this.xterm.unicode.activeVersion = '11';
    this.pty = pty.spawn(program, args, { name: 'xterm-256color', cols, rows, env, cwd });
    // node-pty loses the last output unless the slave side stays open.
    const slave = openSync(this.pty.ptsName, constants.O_RDWR | constants.O_NOCTTY);
    this.pty.onData((data) => {
      this.received += data;
      this.xterm.write(data);
    });
    this.xterm.onData((data) => this.type(data));
    for (const [code, colour] of Object.entries(colours ?? {})) {
      this.xterm.parser.registerOscHandler(Number(code), () => {
        this.type(`\x1b]${code};${colour}\x07`);
        return true;
      });
    }
    this.exited = new Promise((resolve) => {
      this.pty.onExit((exit) => {
        this.hasExited = true;
        closeSync(slave);
        this.xterm.write('', () => resolve(exit));
      });
    });
  }

  type(text) {
    if (!this.hasExited) this.pty.write(text);
  }

  resize(cols, rows) {
    this.xterm.resize(cols, rows);
    this.pty.resize(cols, rows);
  }

  screen() {
    return this.textFrom(this.xterm.buffer.active.baseY);
  }

  /** The scrollback and the screen. */
  text() {
    return this.textFrom(0);
  }

  textFrom(start) {
    const buffer = this.xterm.buffer.active;
    const rows = Array.from({ length: buffer.length - start }, (_, y) =>
      buffer
        .getLine(start + y)
        .translateToString(true)
        .trimEnd(),
    );
    return rows.join('\n').trimEnd();
  }

  shows(expected) {
    return expect.poll(() => this.screen()).toMatch(expected);
  }

  /** Closes the terminal, as when its window is closed. */
  hangUp() {
    if (!this.hasExited) {
      this.pty._socket.destroy();
      // The kernel may not send this signal itself, since a process that the test started later may have inherited the PTY's master.
      this.pty.kill('SIGHUP');
    }
    return this.exited;
  }
}
