import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { localApi } from './api.ts';
import { test as base, expect } from './fixtures.ts';
import type { Roam } from './roam.ts';
import type { Session } from './session.ts';

/** The scripted agent, set up as the default profile. */
export class Scripted {
  readonly roam: Roam;
  readonly command: string[];
  /** The keys of the profile that the last release does not know. */
  private newKeys = 'conversation_files = ["{conversation}.said"]';

  constructor(roam: Roam) {
    this.roam = roam;
    const source = readFileSync(new URL('scripted-agent.ts', import.meta.url));
    this.command = [process.execPath, roam.write('agent.mjs', source)];
    this.configure();
  }

  /** A profile's table, with all that the scripted agent can do. `more` are further lines of it. */
  profile(name: string, more = '', args: string[] = []) {
    return `[agents.${name}]
      command = ${JSON.stringify([...this.command, ...args])}
      model_args = ["--model", "{model}"]
      new_args = ["--new", "{conversation}"]
      resume_args = ["--resume", "{conversation}"]
      ${this.newKeys}
      permission_args = { ask = ["--permission-mode", "manual"], bypass = ["--yolo"] }
      input = { prompt = "^> ", enter_delay_ms = 0, clear = ["C-c"] }
      ${more}\n`;
  }

  configure(settings = '', profiles = '') {
    const own = this.profile('scripted', 'app = "scripted"');
    this.roam.write('state/config.toml', `default_agent = "scripted"\n${settings}\n${own}${profiles}`);
  }

  /** Writes settings that a release can read, from now on. */
  keepToRelease() {
    this.newKeys = '';
    this.configure();
  }

  dispatch(fields?) {
    return this.roam.dispatch(fields);
  }

  /** Dispatches an agent with no prompt, and waits until it is ready. */
  async ready(fields?) {
    const agent = await this.dispatch(fields);
    await agent.reaches('idle');
    return agent;
  }

  private read(file: string) {
    const path = join(this.roam.folder, file);
    return existsSync(path)
      ? readFileSync(path, 'utf8')
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
  }

  prompts = ({ id }: Session) => this.read(`${id}.prompts`);
  input = ({ id }: Session) => this.read(`${id}.input`).join('');
  launches = (agent?: Session) => this.read('launches').filter(({ env }) => !agent || env.ROAM_SESSION === agent.id);

  /** Waits until the agent has had a prompt that matches this text, and returns that prompt. */
  async hears(agent: Session, text: string | RegExp): Promise<string> {
    const find = () =>
      this.prompts(agent).find((prompt) => (typeof text === 'string' ? prompt.includes(text) : text.test(prompt)));
    await expect.poll(() => find() ?? this.prompts(agent).join('\n\n')).toMatch(text);
    return find();
  }

  /** Has the agent dispatch a member. */
  member(coordinator: Session, fields?) {
    return this.roam.dispatch(fields, this.apiOf(coordinator));
  }

  /** The API, with the token of the agent's latest launch. */
  apiOf(agent: Session) {
    return localApi(this.roam, () => this.launches(agent).at(-1).env.ROAM_TOKEN);
  }

  /** The options with which a command runs as if the agent had run it. */
  as(agent: Session) {
    return { env: this.launches(agent).at(-1).env };
  }
}

export const test = base.extend({ scripted: ({ roam }, use) => use(new Scripted(roam)) });
