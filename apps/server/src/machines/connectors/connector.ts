import { Agent } from 'node:http';
import type { Duplex } from 'node:stream';

/** A way to open byte streams to a machine's API. */
export interface Connector {
  /** The start of each request's URL. */
  readonly url: string;
  /** Opens a stream for each request or WebSocket. */
  readonly agent: Agent;
  /** Called before each attempt to connect. It throws a `RoamError` if streams cannot be opened now. */
  prepare(): Promise<void>;
  /** What the connector knows about a stream that has just failed. */
  explainFailure?(): string | undefined;
  /** Ends all streams, and whatever carries them. `prepare` starts again. */
  disconnect(): void;
}

/** Keeping a few streams open saves a round trip for each request. */
export const KEEP_ALIVE = { keepAlive: true, maxFreeSockets: 2 };

/** The URL of a server that is reached through a stream of its own, and so needs no address. */
export const LOCAL_URL = 'http://localhost';

/** An HTTP agent that gets its connections from `open`. */
export function agentOver(open: () => Duplex | Promise<Duplex>): Agent {
  const agent = new Agent(KEEP_ALIVE);
  agent.createConnection = (_, callback) => {
    new Promise<Duplex>((resolve) => resolve(open())).then(
      (stream) => callback?.(null, stream),
      (error) => callback?.(error, undefined as never),
    );
    return undefined;
  };
  return agent;
}
