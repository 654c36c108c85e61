import { InputGate } from '../../../apps/holder/src/input-gate.ts';
import type { Holder, HolderListener } from '../../../apps/server/src/host/holders/holder.ts';
import { HOLDER_VERSION, type HolderLaunch } from '../../../packages/protocol/src/holder.ts';
import type { SessionEvent, SessionEventData } from '../../../packages/protocol/src/session-events.ts';
import type { Machine, Pipe } from './machine.ts';
import { FakeAgent, FakeProgram } from './programs.ts';
import type { ServerProcess } from './server-process.ts';

const NO_PAYLOAD = new Uint8Array();

/** One run of a session. Like a real holder, it outlives the server, and it lets input in through the real `InputGate`. */
export class FakeHolder {
  readonly machine: Machine;
  readonly program: FakeProgram;
  readonly links = new Set<FakeLink>();
  bracketedPaste = false;
  endedAt: number | undefined;
  private screen = '';
  /** The number of the last event that invalidates earlier guards. */
  private lastChange: number;
  private readonly events: SessionEvent[];
  private readonly gate: InputGate;
  private readonly launch: HolderLaunch;

  constructor(machine: Machine, events: SessionEvent[], launch: HolderLaunch) {
    this.machine = machine;
    this.events = events;
    this.launch = launch;
    this.program = new (launch.command[0] === 'agent' ? FakeAgent : FakeProgram)(this, launch);
    const terminal = machine.createPipe();
    const offer = (bytes: Uint8Array) => {
      terminal.send(() => this.hasEnded || this.program.read(Buffer.from(bytes).toString()));
      return true;
    };
    const recorder = { record: (event) => this.record(event), hasChangedSince: (guard) => this.lastChange > guard };
    this.gate = new InputGate(launch.run, { offer, isIdle: true }, recorder as never);
    this.record({ type: 'start', run: launch.run, pid: this.pid });
    terminal.send(() => this.hasEnded || this.program.start());
  }

  /** The server only passes this number back to the fake host. */
  get pid(): number {
    return 1000 + this.launch.run;
  }

  get hasEnded(): boolean {
    return this.endedAt !== undefined;
  }

  draw(text: string): void {
    this.screen = text;
    for (const link of this.links) link.noticeChange();
  }

  record(data: SessionEventData): void {
    if (this.hasEnded) return;
    const event = { ...data, number: this.events.length + 1, offset: 0, time: this.machine.clock.now() };
    this.events.push(event);
    this.machine.lastEventAt = event.time;
    if (event.type !== 'hook' && !(event.type === 'input' && event.guarded)) this.lastChange = event.number;
    for (const link of this.links) link.notify({ type: 'event', event });
  }

  exit(code: number): void {
    this.record({ type: 'exit', run: this.launch.run, code });
    this.vanish();
  }

  /** Ends without a word in the journal, as in a power cut. */
  vanish(): void {
    this.endedAt ??= this.machine.clock.now();
    for (const link of this.links) link.hangUp();
  }

  connect(server: ServerProcess, listener: HolderListener): FakeLink {
    const link = new FakeLink(this, server, listener);
    const { run, size } = this.launch;
    this.links.add(link);
    link.notify({ type: 'hello', version: HOLDER_VERSION, run, pid: this.pid, ...size });
    return link;
  }

  execute(type: string, fields, payload: Uint8Array): object {
    if (type === 'input') return { result: this.gate.admit(fields, payload) };
    if (type !== 'look') return { ...this.launch.size, offset: 0 };
    const rows = this.screen.split('\n');
    const lines = rows.map((row) => row.trimEnd());
    const cursor = { x: rows.at(-1).length, y: rows.length - 1 };
    const { bracketedPaste } = this;
    return { lines, solid: lines, cursor, showsCursor: true, bracketedPaste, applicationCursor: false };
  }
}

/** A server's connection to a fake holder. Each direction keeps its order, as a socket does. */
class FakeLink implements Holder {
  private isClosed = false;
  private wantsChangeNotice = false;
  private readonly pending = new Set<(reply: undefined) => void>();
  private readonly toHolder: Pipe;
  private readonly toServer: Pipe;
  private readonly holder: FakeHolder;
  private readonly server: ServerProcess;
  private readonly listener: HolderListener;

  constructor(holder: FakeHolder, server: ServerProcess, listener: HolderListener) {
    this.holder = holder;
    this.server = server;
    this.listener = listener;
    this.toHolder = holder.machine.createPipe();
    this.toServer = holder.machine.createPipe();
    // What a server has written to a socket still arrives after the server has gone.
    server.onEnd(() => this.toHolder.deliverAll());
  }

  send(type, fields, payload = NO_PAYLOAD, onReply = (_reply) => {}): void {
    if (this.isClosed) return void this.server.clock.soon(() => onReply(undefined));
    if (type === 'input' && !this.server.mayAct('type')) return;
    this.pending.add(onReply);
    this.toHolder.send(() => {
      if (this.holder.hasEnded) return;
      this.wantsChangeNotice ||= fields.notify === true;
      const reply = { payload: NO_PAYLOAD, ...this.holder.execute(type, fields, payload) };
      this.deliver(() => this.pending.delete(onReply) && onReply(reply));
    });
  }

  request(type, fields, payload?) {
    return new Promise<never>((resolve) => this.send(type, fields, payload, resolve));
  }

  requestInOrder(type, fields, read) {
    return new Promise<never>((resolve, reject) =>
      this.send(type, fields, undefined, (reply) => {
        try {
          resolve(read(reply));
        } catch (error) {
          reject(error);
        }
      }),
    );
  }

  close(): void {
    this.isClosed = true;
    this.holder.links.delete(this);
  }

  notify(notice): void {
    this.deliver(() => this.listener.onNotice(notice, NO_PAYLOAD));
  }

  noticeChange(): void {
    if (this.wantsChangeNotice) this.notify({ type: 'stirred' });
    this.wantsChangeNotice = false;
  }

  hangUp(): void {
    this.deliver(() => {
      this.close();
      this.listener.onClose();
      for (const onReply of this.pending) onReply(undefined);
    });
  }

  private deliver(action: () => void): void {
    if (this.server.hasCrashed) this.close();
    else this.toServer.send(() => this.isClosed || this.server.hasCrashed || action());
  }
}
