/**
 * A client that gets no reply sends its request again, with the same key. An action stores that key with its effect, so
 * that a repeat does not have the effect twice, even if the server was restarted in between.
 */
export interface RequestKey {
  /** An id for what the request makes. Every try of the request gets the same one, whichever machine it ends up on. */
  id: string;
  /** When the client first sent the request, by this server's steady clock. */
  firstTry: number;
  /** What an earlier try of this request stored, if it got that far. */
  earlier: string | undefined;
  /** Call this in the transaction that stores the effect. With a session's id, the key is deleted with that session. */
  store(effect: string, sessionId?: string): void;
  /** Like `store`, but never throws. Use it for an effect outside the database, which a full disk must not prevent. */
  storeBestEffort(effect: string, sessionId: string): void;
  /** Whether the client first sent the request more than this long ago. */
  isOlderThan(lifetimeMs: number): boolean;
}
