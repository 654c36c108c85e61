import xterm from '@xterm/headless';
import pty from 'node-pty';

export const SIZE = { cols: 120, rows: 40 };

/** The terminal that every contender draws on. It parses output at once, so slow drawing holds up the sender, as in a real terminal. */
export class Screen {
  xterm = new xterm.Terminal({ ...SIZE, allowProposedApi: true, logLevel: 'off' });
  /** How often roam skipped ahead, with a snapshot. */
  skips = 0;
  /** Called with each piece of output, once it is drawn. */
  onDrawn = () => {};

  constructor(type) {
    this.type = type;
    this.xterm.onData(type);
  }

  draw(output) {
    this.xterm._core._inputHandler.parse(output);
    this.onDrawn(output);
  }

  has(text) {
    const buffer = this.xterm.buffer.active;
    for (let y = SIZE.rows - 1; y >= 0; y--) {
      const row = buffer.getLine(buffer.baseY + y);
      if (row.getCell(0).getChars() === text[0] && row.translateToString(true).startsWith(text)) return true;
    }
    return false;
  }

  /** Resolves once a row starts with this text. */
  shows(text) {
    return this.until(() => this.has(text));
  }

  until(holds) {
    return new Promise((resolve) => {
      this.onDrawn = () => {
        if (!holds()) return;
        this.onDrawn = () => {};
        resolve();
      };
      this.onDrawn();
    });
  }
}

/** Runs a program in a PTY, on a screen. */
export function inTerminal([program, ...args], env) {
  const child = pty.spawn(program, args, { name: 'xterm-256color', ...SIZE, env, encoding: null });
  const screen = new Screen((keys) => child.write(keys));
  child.onData((output) => {
    if (output.includes('[roam: output was skipped')) screen.skips++;
    screen.draw(output);
  });
  const exited = new Promise((resolve) => child.onExit(resolve));
  return Object.assign(screen, {
    exited,
    freeze: () => child.kill('SIGSTOP'),
    close() {
      child.kill('SIGKILL');
      return exited;
    },
  });
}
