import { type ErrorBody, RoamError } from '@roam/protocol/errors';
import type { Pace } from './backoff.ts';

export interface Waiting {
  signal?: AbortSignal;
  /** The answer may take as long as git, its hooks and the network do. */
  isPatient?: boolean;
  /** Makes this one try of a change that takes effect only once. `firstTry` is by the server's clock. */
  once?: { key: string; firstTry: number };
}

/** No answer came from the server, which may or may not have got the request. */
export class LinkError extends RoamError {
  constructor(cause: string, remedy: string) {
    super('unreachable', cause, remedy);
  }
}

/** The request never reached the server, so it is safe to send again. */
export class Undelivered extends LinkError {}

interface HttpRequest extends Omit<Waiting, 'once'> {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
}

interface HttpResponse {
  status: number;
  contentType: string;
  text(): Promise<string>;
  stream: AsyncIterable<Uint8Array>;
}

interface SocketHandlers {
  onOpen(): void;
  onMessage(frame: Uint8Array): void;
  /** With the server's reason, if it refused to open the socket and the platform shows why. */
  onClose(refusal?: RoamError): void;
}

export interface RawSocket {
  send(frame: Uint8Array<ArrayBuffer>): void;
  /** Ends it without waiting for the other side. */
  drop(): void;
}

/** How one platform reaches one server. Paths start with the API's prefix. */
export interface Transport {
  token(): string | undefined;
  /** Rejects with a `LinkError` if no response comes. */
  request(request: HttpRequest): Promise<HttpResponse>;
  openSocket(path: string, handlers: SocketHandlers): RawSocket;
  /** How hard sockets work to stay current just now; `calm` by default. */
  pace?(): Pace;
}

/** The server's own error, or else one about whatever answered in its place. */
export function errorFromResponse(status: number, body: string): RoamError {
  let error: ErrorBody | undefined;
  try {
    error = JSON.parse(body).error;
  } catch {
    // A proxy's error page.
  }
  if (error?.code && error.remedy) return RoamError.from(error);
  return new LinkError(
    `Something other than roam answered, with HTTP status ${status}.`,
    'Check the address, and that the server behind any proxy is running.',
  );
}
