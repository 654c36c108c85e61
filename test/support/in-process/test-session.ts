import type { Client } from './client.ts';
import type { FakeAgent } from './programs.ts';
import type { TestServer } from './server.ts';

/** One session, for a test to act on as the owner, and to look at from both sides: the server's and the program's. */
export class TestSession {
  readonly id: string;
  readonly path: string;
  private readonly server: TestServer;

  constructor(server: TestServer, id: string) {
    this.server = server;
    this.id = id;
    this.path = `/sessions/${id}`;
  }

  /** The session as a client sees it now. */
  get view() {
    const { directory, sessions } = this.server.services;
    return directory.view(sessions.find(this.id));
  }

  get messages() {
    const { inbox, agents } = this.server.services;
    return [...inbox.records(agents.find(this.id))].map((record) => inbox.toMessage(record));
  }

  /** The program of each run, oldest first. */
  get programs(): FakeAgent[] {
    return this.server.machine.holdersOf(this.id).map(({ program }) => program as FakeAgent);
  }

  get program(): FakeAgent {
    return this.programs.at(-1);
  }

  get prompts(): string[] {
    return this.programs.flatMap(({ prompts }) => prompts);
  }

  /** The prompts that came from roam itself. */
  get notices(): string[] {
    return this.prompts.filter((prompt) => prompt.startsWith('[Message from roam]'));
  }

  /** The API as this agent reaches it, with the token of its latest run. */
  get api(): Client {
    return this.server.withToken(this.program.launch.env.ROAM_TOKEN);
  }

  send = (text: string, options = {}) => this.server.post(`${this.path}/messages`, { text, ...options });
  type = (...keys: string[]) => this.server.post(`${this.path}/keys`, { keys });
  answer = (choice, dialog = this.view.prompt.id) => this.server.post(`${this.path}/answer`, { dialog, choice });
  interrupt = () => this.server.post(`${this.path}/interrupt`);
  stop = () => this.server.post(`${this.path}/stop`);
  respawn = (query = '') => this.server.post(`${this.path}/respawn${query}`);
  update = (fields: object) => this.server.patch(this.path, fields);
  remove = () => this.server.delete(`${this.path}?force=true`);

  /** Ends a turn that `[hold]` began. */
  async finish(reply?: string): Promise<void> {
    this.program.finish(reply);
    await this.server.letReact();
  }

  async exit(code: number): Promise<void> {
    this.program.exit(code);
    await this.server.letReact();
  }

  /** Has this agent dispatch a member. */
  async dispatch(prompt?: string, options = {}): Promise<TestSession> {
    return new TestSession(this.server, (await this.api.post('/agents', { prompt, ...options })).id);
  }

  /** Has this agent send a message to another session. */
  mail(recipient: TestSession, text: string, options = {}) {
    return this.api.post(`${recipient.path}/messages`, { text, ...options });
  }

  /** Has this agent start a background process. Returns the fake process, with the API's description of it. */
  async runProcess(name: string, options = {}) {
    const started = await this.api.post('/processes', { name, command: ['make', name], ...options });
    return Object.assign(this.server.machine.processes.get(started.id), { id: started.id, started });
  }
}
