import { RoamError } from '@roam/protocol/errors';
import { MAX_REQUESTS_EACH, MAX_SOCKETS, MAX_SOCKETS_EACH } from '@roam/protocol/limits';
import { bearerOf, type Principal } from '../access/principal.ts';

const MINUTE_MS = 60_000;

const nameOf = ({ kind }: Principal) => (kind === 'guest' ? 'This link' : 'This agent');

/** How much of the server each credential may take, so that no guest and no agent can crowd the owner out. */
export class Allowances {
  private readonly open = new Set<{ bearer: string | undefined }>();
  private readonly requests = new Map<string | undefined, number>();
  private minuteEnds = 0;

  get sockets(): number {
    return this.open.size;
  }

  countRequest(principal: Principal): void {
    if (principal.kind === 'owner') return;
    if (performance.now() >= this.minuteEnds) {
      this.requests.clear();
      this.minuteEnds = performance.now() + MINUTE_MS;
    }
    const count = (this.requests.get(bearerOf(principal)) ?? 0) + 1;
    this.requests.set(bearerOf(principal), count);
    if (count <= MAX_REQUESTS_EACH) return;
    const remedy = `Try again in ${Math.ceil((this.minuteEnds - performance.now()) / 1000)} seconds.`;
    throw new RoamError(
      'rate-limited',
      `${nameOf(principal)} has made ${MAX_REQUESTS_EACH} requests in a minute.`,
      remedy,
    );
  }

  /** Returns the function that gives the socket's place back. */
  takeSocket(principal: Principal): () => void {
    this.countRequest(principal);
    const entry = { bearer: bearerOf(principal) };
    const refuse = (cause: string) =>
      new RoamError('limit-reached', cause, 'Close some pages or terminals, and try again.');
    if (
      principal.kind !== 'owner' &&
      [...this.open].filter(({ bearer }) => bearer === entry.bearer).length >= MAX_SOCKETS_EACH
    )
      throw refuse(`${nameOf(principal)} has ${MAX_SOCKETS_EACH} connections open.`);
    if (entry.bearer !== undefined && this.open.size >= MAX_SOCKETS)
      throw refuse(`The server has ${MAX_SOCKETS} connections open.`);
    this.open.add(entry);
    return () => this.open.delete(entry);
  }
}
