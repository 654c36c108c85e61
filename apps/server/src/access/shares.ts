import { EventEmitter } from 'node:events';
import { parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import type { NewShare, Share } from '@roam/protocol/sharing';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Timer } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { ShareRecord } from '../platform/database/records/access.ts';
import { type SessionListTable, sessionListTable } from '../platform/database/tables.ts';
import { newId, randomText, resolveReference } from '../platform/ids.ts';
import type { OnError } from '../platform/log.ts';
import { hashSecret } from '../platform/secrets.ts';
import { ROAM_ITSELF } from '../sessions/actor.ts';
import type { Audit } from '../sessions/audit.ts';
import { cutoffNow } from './history-cutoff.ts';
import { type LimitedKind, LinkLimits, type LinkLimitsDeps } from './link-limits.ts';
import { SECRET_LENGTH } from './pairings.ts';
import { linkLabel } from './presence.ts';
import { type GuestPrincipal, invalidCredentialError, involvesDevice } from './principal.ts';
import { createTokenSigner, type Tokens } from './tokens.ts';

/** A share link that is in force. */
interface Link extends ShareRecord {
  limits: LinkLimits | undefined;
  expiryTimer: Timer;
}

interface Events {
  /** The link no longer works, for whatever reason. */
  ended: [share: ShareRecord];
  expired: [share: ShareRecord];
  /** The link is still in force, but another machine now has its session. */
  moved: [share: ShareRecord];
}

/** Guests are not stored. All that is known of a guest is in their signed token. */
export type GuestClaims = { sub: string; share: string; name: string };

interface SharesDeps extends LinkLimitsDeps {
  database: Database;
  agents: AgentRegistry;
  audit: Audit;
  onError: OnError;
}

/** A guest's id starts with the id of the link that they came through. */
export const isGuestOf = (share: { id: string }, guestId: string | null) =>
  guestId?.startsWith(`${share.id}-`) ?? false;

/** The share links that are in force. */
export class Shares extends EventEmitter<Events> {
  private readonly byId = new Map<string, Link>();
  private readonly bySession = new Map<string, Link[]>();
  private readonly table: SessionListTable<ShareRecord>;
  private readonly tokens: Tokens<GuestClaims>;
  private readonly deps: SharesDeps;

  constructor(deps: SharesDeps) {
    super();
    const { database, agents } = deps;
    this.deps = deps;
    this.table = sessionListTable(database, 'shares');
    this.tokens = createTokenSigner(database, 'guest');
    agents.on('removed', ({ session }) => {
      for (const link of this.linksTo(session.id)) this.deactivate(link);
    });
    // This comes before any client is told that the session is no longer listed.
    agents.on('unlisted', ({ session }) => {
      for (const link of session.isFrozen ? this.linksTo(session.id) : []) this.deactivate(link, 'moved');
    });
    agents.on('observed', ({ session, tracker }) => {
      for (const { limits } of this.linksTo(session.id)) limits?.checkScreen(tracker.observation?.screen);
    });
  }

  /** Ends the links that expired while no server ran. Call this before delivery starts, so that their guests' messages are never delivered. */
  recover(): void {
    for (const share of this.table.all()) this.load(share);
  }

  /** Puts the stored links of a session in force, once it has come from another machine. */
  adopt(sessionId: string): void {
    for (const share of this.recordsFor(sessionId)) this.load(share);
  }

  recordsFor(sessionId: string): ShareRecord[] {
    return this.table.forSession(sessionId);
  }

  async list(): Promise<Share[]> {
    await Promise.all([...this.byId.values()].map(({ limits }) => limits?.refresh()));
    return [...this.byId.values()].map((link) => this.describe(link));
  }

  countFor(sessionId: string): number {
    return this.linksTo(sessionId).length;
  }

  idsFor(sessionId: string): string[] {
    return this.linksTo(sessionId).map(({ id }) => id);
  }

  /** Returns '' if the link is no longer in force. */
  createdAt(shareId: string): string {
    return this.byId.get(shareId)?.createdAt ?? '';
  }

  idsMadeBy(deviceId: string): string[] {
    return [...this.byId.values()].filter(({ madeBy }) => involvesDevice(madeBy, deviceId)).map(({ id }) => id);
  }

  /** What a link without history would show, if it were made now. */
  async preview(agent: SessionAgent): Promise<LimitedKind> {
    return (await this.limitsFromNow(agent)).shows;
  }

  /** `credential` aborts if the link's maker is revoked while the link is being made. */
  async create(
    agent: SessionAgent,
    { role, expires, history }: NewShare,
    madeBy: string | undefined,
    revoked: AbortSignal,
  ) {
    const { session } = agent;
    const limits = history ? undefined : await this.limitsFromNow(agent);
    revoked.throwIfAborted();
    session.removed.throwIfAborted();
    session.refuseIfFrozen();

    const secret = randomText(SECRET_LENGTH);
    const now = this.deps.clock.now();
    const share: ShareRecord = {
      id: newId(),
      sessionId: session.id,
      role,
      floor: limits?.cutoff,
      shows: limits?.shows,
      madeBy,
      secretHash: hashSecret(secret),
      createdAt: new Date(now).toISOString(),
      expiresAt: new Date(now + (parseDuration(expires) ?? 0)).toISOString(),
    };
    this.table.save(share);
    const link = this.activate(share);
    session.markChanged();
    return { share: this.describe(link), secret };
  }

  revoke(reference: string): Share {
    const all = [...this.byId.values()].map((link) => ({ ...link, name: link.id }));
    const link = resolveReference('share', all, reference);
    this.end(link);
    return this.describe(link);
  }

  /** Lets a guest in by the link's secret, and gives them a token of their own. */
  async join(secret: string, name: string): Promise<{ token: string; guest: GuestPrincipal }> {
    const hash = hashSecret(secret);
    const link = [...this.byId.values()].find((other) => other.secretHash === hash && this.isInForce(other));
    if (!link) {
      const cause = 'That link is wrong or cut short, has expired, or was revoked.';
      throw new RoamError('bad-link', cause, "Ask the session's owner for a new one.");
    }
    await link.limits?.refresh();
    const claims = { sub: `${link.id}-${newId()}`, share: link.id, name };
    return { token: await this.tokens.sign(claims), guest: toGuest(link, claims) };
  }

  /** Returns undefined if this is not a guest's token. Throws if it is, and its link has ended. */
  async withToken(token: string): Promise<GuestPrincipal | undefined> {
    const claims = await this.tokens.verify(token);
    return claims && this.guest(claims);
  }

  /** Throws if the guest's link has ended. */
  async guest(claims: GuestClaims): Promise<GuestPrincipal> {
    await this.byId.get(claims.share)?.limits?.refresh();
    const link = this.byId.get(claims.share);
    if (!link || !this.isInForce(link)) throw invalidCredentialError('guest');
    return toGuest(link, claims);
  }

  private load(share: ShareRecord): void {
    if (this.isInForce(share)) this.activate(share);
    else this.expire(share);
  }

  private isInForce({ expiresAt }: ShareRecord): boolean {
    return this.deps.clock.now() < Date.parse(expiresAt);
  }

  private linksTo(sessionId: string): Link[] {
    return this.bySession.get(sessionId) ?? [];
  }

  private describe({ id, sessionId, role, limits, createdAt, expiresAt }: Link): Share {
    const sessionName = this.deps.agents.find(sessionId).session.name;
    return {
      id,
      sessionId,
      sessionName,
      role,
      history: !limits,
      shows: limits?.shows ?? 'history',
      createdAt,
      expiresAt,
    };
  }

  private async limitsFromNow(agent: SessionAgent): Promise<LinkLimits> {
    const limits = new LinkLimits(await cutoffNow(this.deps, agent.session), undefined, agent, this.deps);
    await limits.refresh();
    return limits;
  }

  private activate(share: ShareRecord): Link {
    const { agents, clock } = this.deps;
    const { floor: cutoff, shows, sessionId } = share;
    const limits = cutoff && new LinkLimits(cutoff, shows, agents.find(sessionId), this.deps);
    limits?.on('kind-changed', (before) => this.saveKind({ ...share, shows: limits.shows }, before));
    const link = { ...share, limits, expiryTimer: clock.at(Date.parse(share.expiresAt), () => this.expire(share)) };
    this.byId.set(share.id, link);
    this.bySession.set(sessionId, [...this.linksTo(sessionId), link]);
    return link;
  }

  /** The link already shows less, even if this write fails. */
  private saveKind(share: ShareRecord, before: LimitedKind | undefined): void {
    const { audit, onError } = this.deps;
    if (!this.byId.has(share.id)) return;
    try {
      this.table.save(share);
      const detail = `${linkLabel(share.role, share.id)} now shows only the conversation`;
      if (before) audit.record(share.sessionId, ROAM_ITSELF, 'shared', detail);
    } catch (error) {
      onError(error);
    }
  }

  private expire(share: ShareRecord): void {
    try {
      this.end(share);
      this.deps.audit.record(share.sessionId, ROAM_ITSELF, 'expired', linkLabel(share.role, share.id), share.expiresAt);
      this.emit('expired', share);
    } catch (error) {
      this.deps.onError(error);
    }
  }

  /** The guests are cut off before the row is deleted, so that they are out even if the write fails. */
  private end(share: ShareRecord): void {
    this.deactivate(share);
    this.deps.agents.get(share.sessionId)?.session.markChanged();
    this.table.delete(share.id);
  }

  private deactivate(share: ShareRecord, event: 'ended' | 'moved' = 'ended'): void {
    this.byId.get(share.id)?.expiryTimer.cancel();
    this.byId.delete(share.id);
    const others = this.linksTo(share.sessionId).filter(({ id }) => id !== share.id);
    if (others.length > 0) this.bySession.set(share.sessionId, others);
    else this.bySession.delete(share.sessionId);
    this.emit(event, share);
  }
}

function toGuest(link: Link, { sub: id, name }: GuestClaims): GuestPrincipal {
  const { id: shareId, sessionId, role, limits, expiresAt } = link;
  const shows = limits?.shows ?? 'history';
  return { kind: 'guest', id, name, shareId, sessionId, role, limits, history: !limits, shows, expiresAt };
}
