import type { MissingMachine } from '@roam/protocol/machines';
import type { OperationName } from '@roam/protocol/operations';
import type { Principal } from '../access/principal.ts';
import type { RequestKey } from '../actions/request-key.ts';

export type Fields = Record<string, unknown>;

/** A checked request for any operation. Changing `params`, `query` or `body` in place changes what `answerHere` gets. */
export interface HubRequest {
  name: OperationName;
  params: Record<string, string>;
  query: Fields;
  /** The names in the query that the client gave. The other fields of `query` are defaults. */
  queryNames: string[];
  body: Fields | undefined;
  principal: Principal;
  signal: AbortSignal;
  /** Set for a change whose response is not a stream. */
  key: RequestKey | undefined;
  /** Runs the operation's own handler, on this server. */
  answerHere(): Promise<unknown>;
  reportMissing(missing: MissingMachine[]): void;
}
