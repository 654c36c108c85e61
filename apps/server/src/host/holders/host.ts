import type { Entry } from '@roam/protocol/conversation';
import type { HolderLaunch, HolderNotice, HolderRequests } from '@roam/protocol/holder';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { Size } from '@roam/protocol/terminal';
import type { JobQuery, Jobs, JournalJob, Screen, ScreenLook } from '../../history/jobs.ts';
import type { Piece, ReadingControl, ReadingName, ReadingQuery } from '../../history/readings.ts';
import type { TranscriptQuery } from '../../history/transcript-file.ts';

export type RequestFields<Type extends keyof HolderRequests> = HolderRequests[Type]['request'];
export type Reply<Type extends keyof HolderRequests> = HolderRequests[Type]['reply'] & { payload: Uint8Array };

/** The server's one connection to a holder. */
export interface Holder {
  /** Calls back in order with the stream, which a promise would not; with nothing, if the holder refused or is gone. */
  send<Type extends keyof HolderRequests>(
    type: Type,
    fields: RequestFields<Type>,
    payload?: Uint8Array,
    onReply?: (reply: Reply<Type> | undefined) => void,
  ): void;
  /** The same, for a caller that cannot wait for ever on a holder that is frozen. */
  request<Type extends keyof HolderRequests>(
    type: Type,
    fields: RequestFields<Type>,
    payload?: Uint8Array,
  ): Promise<Reply<Type> | undefined>;
  /** Both at once: `read` gets the reply in order with the stream, and the promise gets what it returns. */
  ask<Type extends keyof HolderRequests, Result>(
    type: Type,
    fields: RequestFields<Type>,
    read: (reply: Reply<Type> | undefined) => Result,
  ): Promise<Result>;
}

export interface HolderListener {
  onNotice(notice: HolderNotice, payload: Uint8Array): void;
  onClose(): void;
}

/** The machine that sessions run on. The server reaches holders, processes and journals only through this. */
export interface SessionHost {
  /** Throws, with the cause, if the folder or the program is not there. */
  check(launch: Pick<HolderLaunch, 'command' | 'cwd' | 'env'>): void;
  /** Resolves once the holder has started the program, or has failed to. */
  launch(id: string, launch: HolderLaunch): Promise<void>;
  /** Gives nothing if the session has no holder any more, and only its program's pid if the holder has no socket. */
  connect(id: string, listener: HolderListener): Promise<Holder | { programPid: number } | undefined>;
  /** Ends whatever the session started. Give `pid` only while its holder vouches for it. */
  endProcesses(id: string, pid: number | undefined): Promise<void>;
  /** How long after its program the youngest of a session's living processes started. */
  lastSpawnMs(id: string, pid: number): Promise<number>;
  /** The folder that a session's program is in now, where the system tells. */
  folderOf(pid: number): Promise<string | undefined>;
  /** Points the session at the first of these SSH agents that exists, and gives the link by which it does. */
  useSshAgent(id: string, candidates: string[]): string | undefined;
  /** Leaves an agent's credential where commands in its session find it, even if its variable is filtered out. */
  storeToken(id: string, token: string): Promise<void>;
  /** Runs a short command with no terminal, and gives what it printed. */
  outputOf(launch: Pick<HolderLaunch, 'command' | 'cwd' | 'env'>): Promise<string>;
  /** The bytes of its journal and its uploads. */
  sizeOf(id: string): Promise<number>;
  remove(id: string): Promise<void>;

  lastEvent(id: string): SessionEvent | undefined;
  /** The whole event log, in batches. */
  events(id: string): AsyncGenerator<SessionEvent[]>;
  query<Name extends JournalJob>(id: string, name: Name, query: JobQuery<Name>): Promise<ReturnType<Jobs[Name]>>;
  read<Name extends ReadingName>(
    id: string,
    name: Name,
    query: ReadingQuery<Name>,
    control: ReadingControl,
  ): AsyncGenerator<Piece<Name>>;
  screen(snapshot: Uint8Array, size: Size, look: ScreenLook): Promise<Screen>;
  /** The end of an agent's own transcript. */
  transcript(query: TranscriptQuery): Promise<Entry[]>;
}
