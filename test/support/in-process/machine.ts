// Everything outside the server: holders, journals, runners and the network. It outlives each server that runs on it.

import { RoamError } from '../../../packages/protocol/src/errors.ts';
import type { ProcessExit, RunnerLaunch } from '../../../packages/protocol/src/runner.ts';
import type { SessionEvent } from '../../../packages/protocol/src/session-events.ts';
import { FakeClock } from './clock.ts';
import { fakeConversationJobs } from './conversations.ts';
import { FakeHolder } from './holder.ts';
import type { ServerProcess } from './server-process.ts';

/** How long a program with `--stubborn` takes to end, since it has to be killed. */
const KILL_MS = 3000;

/** Delivers in order, and never at once. Everything that is due arrives together, like the frames of one read. */
export class Pipe {
  private readonly queue: { time: number; action(): void }[] = [];
  private readonly machine: Machine;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  send(action: () => void): void {
    const { clock } = this.machine;
    const last = this.queue.at(-1)?.time;
    const time = Math.max(clock.now() + this.machine.latencyMs(), last ?? 0);
    this.queue.push({ time, action });
    if (time !== last) clock.after(time - clock.now(), () => this.deliverAll(clock.now()));
  }

  deliverAll(until = Number.POSITIVE_INFINITY): void {
    while (this.queue[0]?.time <= until) this.queue.shift().action();
  }
}

/** A background process with its runner. A test gives it output, and ends it. */
class FakeProcess {
  readonly launch: RunnerLaunch;
  readonly output = { stdout: '', stderr: '' };
  exit: ProcessExit | undefined;
  /** Resolves with undefined if the runner was lost. */
  readonly ended = new Promise<ProcessExit | undefined>((resolve) => {
    this.onEnd = resolve;
  });
  declare private onEnd: (exit: ProcessExit | undefined) => void;
  private readonly clock: FakeClock;

  constructor(launch: RunnerLaunch, clock: FakeClock) {
    this.launch = launch;
    this.clock = clock;
    if (launch.timeoutMs) clock.after(launch.timeoutMs, () => this.kill('timed-out'));
  }

  end(exit: Partial<ProcessExit> = { code: 0 }): void {
    this.exit ??= { time: this.clock.now(), code: null, signal: null, ...exit };
    this.onEnd(this.exit);
  }

  kill(cause: ProcessExit['cause']): void {
    this.end({ signal: 'SIGTERM', cause });
  }

  loseRunner(): void {
    this.onEnd(undefined);
  }
}

export class Machine {
  readonly clock = new FakeClock();
  /** The event log of each session, and the holder of each of its runs. */
  readonly sessions = new Map<
    string,
    { events: SessionEvent[]; holders: FakeHolder[]; summary?: string; isRemoved?: boolean }
  >();
  readonly conversationJobs = fakeConversationJobs((id) => this.sessions.get(id)?.events ?? []);
  /** The session's id for each launch, in order. */
  readonly launchOrder: string[] = [];
  readonly processes = new Map<string, FakeProcess>();
  /** The programs and folders that do not exist. */
  readonly missing = new Set<string>();
  /** The sessions whose agents have left a process running. */
  readonly withLeftovers = new Set<string>();
  /** By pid: the process that has a program's terminal, a process's folder, and its terminal's modes. */
  readonly foregrounds = new Map<number, { pid: number; parent: number; command: string[] }>();
  readonly folders = new Map<number, string>();
  readonly terminalModes = new Map<number, { readsLines: boolean; echoes: boolean }>();
  foregroundReads = 0;
  /** The HTTP requests that servers have made, and the responses for the next ones. The default response is 201. */
  readonly requests = [];
  readonly responses: [status: number, text?: string][] = [];
  /** What no server may ever do, but one has done. */
  readonly faults: string[] = [];
  lastEventAt = 0;

  /** How long each message and each call to the machine takes. */
  latencyMs = () => 0;
  /** Runs the rest of an agent's turn. */
  think = (finishTurn: () => void) => finishTurn();

  createPipe(): Pipe {
    return new Pipe(this);
  }

  holdersOf(sessionId: string): FakeHolder[] {
    return this.sessions.get(sessionId)?.holders ?? [];
  }

  runningHolder(sessionId: string): FakeHolder | undefined {
    return this.holdersOf(sessionId).find(({ hasEnded }) => !hasEnded);
  }

  /** Cuts the power. The caller ends the server first. */
  async reboot(): Promise<void> {
    for (const id of this.sessions.keys()) this.runningHolder(id)?.vanish();
    for (const process of this.processes.values()) process.loseRunner();
    await this.clock.advance('30s');
    this.clock.markBoot();
  }

  /** The fakes for `createServices`. */
  fakesFor(server: ServerProcess) {
    /** Takes as long as the machine is slow. A server that has crashed gets no result. */
    const slowly = <Result>(action?: () => Result): Promise<Result> =>
      new Promise<void>((resolve) => this.clock.after(this.latencyMs(), () => server.hasCrashed || resolve())).then(
        action,
      );
    return {
      host: this.createHost(server, slowly),
      journals: this.createJournals(slowly),
      searcher: this.createSearcher(slowly),
      runners: this.createRunners(server, slowly),
      fetch: (url: string, request: RequestInit) => {
        const [status, text] = this.responses.shift() ?? [201];
        if (server.mayAct('send')) this.requests.push({ url, ...request, status });
        return slowly(() => ({ ok: status < 300, status, text: async () => text ?? '' }));
      },
    };
  }

  private createHost(server: ServerProcess, slowly) {
    return {
      checkLaunch: ({ cwd, command: [program] }) => {
        if (this.missing.has(cwd))
          throw new RoamError('missing-folder', `The folder ${cwd} does not exist.`, 'Make it.');
        if (this.missing.has(program)) throw new RoamError('missing-program', `There is no ${program}.`, 'Install it.');
      },
      exists: (path) => !this.missing.has(path),
      launch: (id, launch) => {
        if (server.mayAct('launch')) this.launch(id, launch);
        return slowly();
      },
      connect: (id, listener) => slowly(() => this.runningHolder(id)?.connect(server, listener)),
      endProcesses: async (id) => {
        const holder = server.mayAct('kill') ? this.runningHolder(id) : undefined;
        // The server kills a stubborn program itself, so that program survives if the server ends first.
        if (holder?.program.args.includes('--stubborn')) await server.clock.sleep(KILL_MS);
        if (holder) this.clock.after(this.latencyMs(), () => holder.exit(143));
        await slowly();
      },
      removeFolder: (id) => {
        if (server.mayAct('delete') && this.sessions.has(id)) this.sessions.get(id).isRemoved = true;
        return slowly();
      },
      storeToken: () => {
        server.mayAct('write');
        return slowly();
      },
      storeAgentFiles: async () => {},
      lastSpawnMs: (id) => slowly(() => (this.withLeftovers.has(id) ? Number.POSITIVE_INFINITY : 0)),
      findRepository: () => slowly(),
      runCommand: () => slowly(() => 'agent 2.0.0'),
      workingFolder: async (pid) => this.folders.get(pid),
      foregroundProcess: async (pid) => {
        this.foregroundReads++;
        return this.foregrounds.get(pid);
      },
      terminalModes: async (pid) => this.terminalModes.get(pid),
      useSshAgent: () => undefined,
      folderSize: async () => 0,
    };
  }

  private launch(id: string, launch): void {
    if (this.runningHolder(id)) this.faults.push(`Run ${launch.run} of ${id} was launched beside an earlier run.`);
    const session = this.sessions.get(id) ?? { events: [], holders: [] };
    if (session.isRemoved) Object.assign(session, { events: [], isRemoved: false });
    if (launch.resume.event !== session.events.length) this.faults.push(`A run of ${id} would overwrite events.`);
    this.sessions.set(id, session);
    this.launchOrder.push(id);
    session.holders.push(new FakeHolder(this, session.events, launch));
  }

  private createJournals(slowly) {
    const { sessions } = this;
    const eventsOf = (id) => (sessions.get(id)?.isRemoved ? [] : (sessions.get(id)?.events ?? []));
    return {
      lastEvent: (id) => eventsOf(id).at(-1),
      readSummary: (id) => JSON.parse(sessions.get(id)?.summary ?? 'null'),
      saveSummary: (id, summary) => Object.assign(sessions.get(id), { summary: JSON.stringify(summary) }),
      async *events(id, after = 0) {
        yield eventsOf(id).filter(({ number }) => number > after);
        await slowly();
      },
      query: (id, name, query) =>
        slowly(() =>
          name in this.conversationJobs
            ? this.conversationJobs[name]({ ...query, folder: `/${id}/journal` })
            : { offset: 0, row: 0, screen: 0, event: eventsOf(id).length },
        ),
      savedConversations: () => slowly(() => []),
      async *read() {},
    };
  }

  /** The only output that a session has is the prompts of its agent. */
  private createSearcher(slowly) {
    const { sessions, clock } = this;
    return {
      async *search(sessionIds: string[], { text: wanted }) {
        for (const sessionId of sessionIds) {
          const prompts = sessions.get(sessionId)?.holders.flatMap(({ program }) => program.prompts) ?? [];
          await slowly();
          const hit = { type: 'match', sessionId, source: 'terminal', time: clock.source.Date.now() };
          yield prompts.flatMap((text, row) => (text.includes(wanted) ? { ...hit, row, text } : []));
        }
      },
    };
  }

  private createRunners(server: ServerProcess, slowly) {
    const { processes } = this;
    let isDisconnected = false;
    return {
      logPath: (id, stream) => `/logs/${id}/${stream}.log`,
      storedExit: (id) => processes.get(id)?.exit,
      readOutput: (id, { stream }, ended) => {
        const text = processes.get(id)?.output[stream] ?? '';
        return { text, from: 0, next: text.length, dropped: 0, more: false, ended };
      },
      launch: (launch) => {
        if (server.mayAct('launch')) processes.set(launch.id, new FakeProcess(launch, this.clock));
        return slowly();
      },
      follow: async (id, onConnect) => {
        const process = await slowly(() => processes.get(id));
        // With a pid of 0, the server looks for no ports on the real machine.
        if (process && !isDisconnected) onConnect({ pid: 0, kill: () => process.kill('killed') });
        const exit = await process?.ended;
        return new Promise((resolve) => isDisconnected || server.hasCrashed || resolve(exit));
      },
      removeFolder: async (id) => server.mayAct('delete') && processes.delete(id),
      copyRecord: () => server.mayAct('write'),
      endTree: () => slowly(),
      disconnect: () => {
        isDisconnected = true;
      },
    };
  }
}
