import { RoamError } from '@roam/protocol/errors';
import { MAX_REQUESTS_PER_MINUTE, MAX_SOCKETS, MAX_SOCKETS_PER_PRINCIPAL } from '@roam/protocol/limits';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { credentialIdOf, type Principal } from '../access/principal.ts';

const subjectFor = ({ kind }: Principal) => (kind === 'guest' ? 'This link' : 'This agent');

/** Limits the requests and WebSockets of each link and each agent, so that they cannot crowd the owner out. */
export class RateLimits {
  private readonly openSockets = new Set<{ credentialId: string | undefined }>();
  private readonly credentialIds = new WeakMap<FastifyRequest, string | undefined>();
  private readonly count: ReturnType<FastifyInstance['createRateLimit']>;

  constructor(app: FastifyInstance) {
    this.count = app.createRateLimit({
      max: MAX_REQUESTS_PER_MINUTE,
      timeWindow: 60_000,
      keyGenerator: (request) => this.credentialIds.get(request) ?? '',
    });
  }

  get socketCount(): number {
    return this.openSockets.size;
  }

  /** Throws if the principal has made too many requests in a minute. The owner has no limit. */
  async countRequest(request: FastifyRequest, principal: Principal): Promise<void> {
    if (principal.kind === 'owner') return;
    this.credentialIds.set(request, credentialIdOf(principal));
    const limit = await this.count(request);
    if (limit.isAllowed || !limit.isExceeded) return;
    const cause = `${subjectFor(principal)} has made ${MAX_REQUESTS_PER_MINUTE} requests in a minute.`;
    throw new RoamError('rate-limited', cause, `Try again in ${limit.ttlInSeconds} seconds.`);
  }

  /** Throws if too many sockets are open. Returns the function to call when this socket closes. */
  countSocket(principal: Principal): () => void {
    const entry = { credentialId: credentialIdOf(principal) };
    const tooMany = (cause: string) =>
      new RoamError('limit-reached', cause, 'Close some pages or terminals, and try again.');
    const ownCount = () =>
      [...this.openSockets].filter(({ credentialId }) => credentialId === entry.credentialId).length;
    if (principal.kind !== 'owner' && ownCount() >= MAX_SOCKETS_PER_PRINCIPAL)
      throw tooMany(`${subjectFor(principal)} has ${MAX_SOCKETS_PER_PRINCIPAL} connections open.`);
    // The local CLI, which has no credential id, always gets in.
    if (entry.credentialId !== undefined && this.openSockets.size >= MAX_SOCKETS)
      throw tooMany(`The server has ${MAX_SOCKETS} connections open.`);
    this.openSockets.add(entry);
    return () => this.openSockets.delete(entry);
  }
}
