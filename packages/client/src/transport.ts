// The interface that the CLI and the web app each implement to reach the server, and the errors that it throws.

import { type ErrorBody, RoamError } from '@roam/protocol/errors';
import type { MissingMachine } from '@roam/protocol/machines';
import type { Pace } from './backoff.ts';

export interface RequestOptions {
  signal?: AbortSignal;
  /** Turns off the usual timeout, for requests that may take as long as git, its hooks and the network do. */
  mayTakeLong?: boolean;
  /** The idempotency key, which all tries of one request share. `firstTry` is a time by the server's clock. */
  idempotency?: { key: string; firstTry: number };
}

/** No answer came from the server. The server may or may not have received the request. */
export class ConnectionError extends RoamError {
  constructor(cause: string, remedy: string) {
    super('unreachable', cause, remedy);
  }
}

/** The request never reached the server, so it is safe to send again. */
export class NotDeliveredError extends ConnectionError {}

interface HttpRequest extends Omit<RequestOptions, 'idempotency'> {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
}

interface HttpResponse {
  status: number;
  contentType: string;
  /** The value of `MISSING_MACHINES_HEADER`, if the response has it. */
  missing?: string;
  text(): Promise<string>;
  stream: AsyncIterable<Uint8Array>;
}

interface SocketHandlers {
  onOpen(): void;
  onMessage(frame: Uint8Array): void;
  /** `refusal` is the server's reason for refusing the socket, on platforms that reveal it. */
  onClose(refusal?: RoamError): void;
}

export interface RawSocket {
  send(frame: Uint8Array<ArrayBuffer>): void;
  /** Closes the socket without waiting for the other side. */
  drop(): void;
}

/** The way in which a platform, Node or a browser, talks to one server. Paths start with the API's prefix. */
export interface Transport {
  token(): string | undefined;
  /** Rejects with a `ConnectionError` if no response comes. */
  request(request: HttpRequest): Promise<HttpResponse>;
  openSocket(path: string, handlers: SocketHandlers): RawSocket;
  /** Returns how eagerly sockets should check their connection and reconnect, at present. The default is `calm`. */
  pace?(): Pace;
  /** Called for a hub's merged response that lacks the parts of some machines. */
  onMissing?(missing: MissingMachine[]): void;
}

/**
 * Returns the error in a response from the server. If something else answered, such as a proxy, returns a `ConnectionError`.
 */
export function errorFromResponse(status: number, body: string): RoamError {
  let error: ErrorBody | undefined;
  try {
    error = JSON.parse(body).error;
  } catch {
    // The body is not JSON, so it is probably a proxy's error page.
  }
  if (error?.code && error.remedy) return RoamError.from(error);
  return new ConnectionError(
    `Something other than roam answered, with HTTP status ${status}.`,
    'Check the address, and that the server behind any proxy is running.',
  );
}
