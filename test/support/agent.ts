import { expect } from '@playwright/test';
import type { Roam } from './roam.ts';

/** One agent's session, driven through the CLI. */
export class Agent {
  readonly roam: Roam;
  readonly id: string;

  constructor(roam: Roam, id: string) {
    this.roam = roam;
    this.id = id;
  }

  static async run(roam: Roam, args: string[], options?) {
    return new Agent(roam, (await roam.json(['run', ...args], options)).id);
  }

  /** Runs `roam COMMAND --json ID …`. */
  do(command: string, ...args: string[]) {
    return this.roam.json([command, this.id, ...args]);
  }

  refuses(command: string, ...args: string[]) {
    return this.roam.refused([command, this.id, ...args]);
  }

  keys(...keys: string[]) {
    return this.roam.ok(['keys', this.id, ...keys]);
  }

  /** A failure says what roam saw, and what was on the screen. */
  async reaches(states: string) {
    const { code, stdout, stderr } = await this.roam.run([
      'wait',
      this.id,
      '--json',
      '--for',
      states,
      '--timeout',
      '60s',
    ]);
    expect(code, code ? `${stderr}\n${await this.account()}` : '').toBe(0);
    return JSON.parse(stdout);
  }

  becomes(fields) {
    return this.roam.becomes(this.id, fields);
  }

  /** Sends a message, and returns it once its turn has ended. */
  ask(text: string) {
    return this.do('send', '--wait', '--', text);
  }

  async account() {
    const said = await Promise.all(['explain', 'screen'].map((command) => this.roam.run([command, this.id])));
    return said.map(({ stdout }) => stdout.trimEnd()).join('\n\n');
  }
}
