import { EventEmitter } from 'node:events';
import { parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import type { NewShare, Share } from '@roam/protocol/sharing';
import type { Occupants } from '../agents/agent-registry.ts';
import { setAlarm } from '../platform/alarm.ts';
import type { Database } from '../platform/database/database.ts';
import type { ShareRecord } from '../platform/database/records/access.ts';
import { type SessionListTable, sessionListTable } from '../platform/database/tables.ts';
import { newId, randomText, resolveReference } from '../platform/references.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import { hashOf } from './authenticate.ts';
import { floorNow } from './history-cutoff.ts';
import { type LimitedKind, LinkLimits, type LinkLimitsDeps } from './link-limits.ts';
import { SECRET_LENGTH } from './pairings.ts';
import { credentialEnded, type GuestPrincipal } from './principal.ts';
import { type Tokens, tokensFor } from './tokens.ts';

interface Link extends ShareRecord {
  limits: LinkLimits | undefined;
  cancelAlarm(): void;
}

interface Events {
  ended: [share: ShareRecord];
  expired: [share: ShareRecord];
  /** It showed the terminal, and now shows only the conversation. */
  narrowed: [share: ShareRecord];
}

/** A guest is stored nowhere but in their token. */
type GuestClaims = { sub: string; share: string; name: string };

interface SharesParts extends LinkLimitsDeps {
  database: Database;
  sessions: Sessions;
  occupants: Occupants;
  onFault(error: unknown): void;
}

export const isGuestOf = (share: { id: string }, guestId: string | null) =>
  guestId?.startsWith(`${share.id}-`) ?? false;

/** The links that are in force. */
export class Shares extends EventEmitter<Events> {
  private readonly byId = new Map<string, Link>();
  private readonly table: SessionListTable<ShareRecord>;
  private readonly tokens: Tokens<GuestClaims>;
  private readonly parts: SharesParts;

  constructor(parts: SharesParts) {
    super();
    const { database, sessions, occupants } = parts;
    this.parts = parts;
    this.table = sessionListTable(database, 'shares');
    this.tokens = tokensFor(database, 'guest');
    sessions.on('removed', (id) => {
      for (const share of this.of(id)) this.cut(share);
    });
    occupants.on('seen', ({ session, observer }) => {
      for (const { limits } of this.of(session.id)) limits?.review(observer.view?.screen);
    });
    sessions.extend({ describe: ({ id }) => ({ shares: this.of(id).length }) });
  }

  /** Call before any message is delivered. Links that ran out while no server ran end here. */
  recover(): void {
    for (const share of this.table.all()) {
      if (isInForce(share)) this.keep(share);
      else this.expire(share);
    }
  }

  async list(): Promise<Share[]> {
    await Promise.all([...this.byId.values()].map(({ limits }) => limits?.decide()));
    return [...this.byId.values()].map((share) => this.describe(share));
  }

  idsMadeBy(deviceId: string): string[] {
    return [...this.byId.values()].filter(({ madeBy }) => madeBy === deviceId).map(({ id }) => id);
  }

  /** What a link without history would show, if it were made now. */
  async preview(sessionId: string): Promise<LimitedKind> {
    return (await this.limitsNow(sessionId)).shows;
  }

  /** `credential` aborts if the maker is revoked while the link is being made. */
  async create(
    sessionId: string,
    { role, expires, history }: NewShare,
    madeBy: string | undefined,
    credential: AbortSignal,
  ) {
    const { floor, shows } = history ? {} : await this.limitsNow(sessionId);
    credential.throwIfAborted();
    const secret = randomText(SECRET_LENGTH);
    const now = Date.now();
    const share = {
      ...{ id: newId(), sessionId, role, floor, shows, madeBy, secretHash: hashOf(secret) },
      ...{
        createdAt: new Date(now).toISOString(),
        expiresAt: new Date(now + (parseDuration(expires) ?? 0)).toISOString(),
      },
    };
    this.table.save(share);
    const link = this.keep(share);
    this.parts.sessions.find(sessionId).emit('changed');
    return { share: this.describe(link), secret };
  }

  revoke(reference: string): Share {
    const all = [...this.byId.values()].map((share) => ({ ...share, name: share.id }));
    const share = resolveReference('share', all, reference);
    this.end(share);
    return this.describe(share);
  }

  async join(secret: string, name: string): Promise<{ token: string; guest: GuestPrincipal }> {
    const hash = hashOf(secret);
    const share = [...this.byId.values()].find((one) => one.secretHash === hash && isInForce(one));
    if (!share) {
      const cause = 'That link is wrong or cut short, has expired, or was revoked.';
      throw new RoamError('bad-link', cause, "Ask the session's owner for a new one.");
    }
    await share.limits?.decide();
    const claims = { sub: `${share.id}-${newId()}`, share: share.id, name };
    return { token: await this.tokens.sign(claims), guest: guestOf(share, claims) };
  }

  async withToken(token: string): Promise<GuestPrincipal | undefined> {
    const claims = await this.tokens.verify(token);
    if (!claims) return undefined;
    await this.byId.get(claims.share)?.limits?.decide();
    const share = this.byId.get(claims.share);
    if (!share || !isInForce(share)) throw credentialEnded('guest');
    return guestOf(share, claims);
  }

  private of(sessionId: string): Link[] {
    return [...this.byId.values()].filter((share) => share.sessionId === sessionId);
  }

  private describe({ id, sessionId, role, limits, createdAt, expiresAt }: Link): Share {
    const sessionName = this.parts.sessions.find(sessionId).name;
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

  private async limitsNow(sessionId: string): Promise<LinkLimits> {
    const occupant = this.parts.occupants.find(sessionId);
    const limits = new LinkLimits(await floorNow(occupant.session, this.parts.host), undefined, occupant, this.parts);
    await limits.decide();
    return limits;
  }

  private keep(share: ShareRecord): Link {
    const { floor, shows, sessionId } = share;
    const limits = floor && new LinkLimits(floor, shows, this.parts.occupants.find(sessionId), this.parts);
    if (limits) limits.onChange = (before) => this.noteKind({ ...share, shows: limits.shows }, before);
    const link = { ...share, limits, cancelAlarm: setAlarm(Date.parse(share.expiresAt), () => this.expire(share)) };
    this.byId.set(share.id, link);
    return link;
  }

  /** The link already shows less, whether or not the disk takes the news. */
  private noteKind(share: ShareRecord, before: LimitedKind | undefined): void {
    if (!this.byId.has(share.id)) return;
    try {
      this.table.save(share);
      if (before) this.emit('narrowed', share);
    } catch (error) {
      this.parts.onFault(error);
    }
  }

  private expire(share: ShareRecord): void {
    try {
      this.end(share);
      this.emit('expired', share);
    } catch (error) {
      this.parts.onFault(error);
    }
  }

  /** Its guests are cut off first, whether or not the disk takes the news. */
  private end(share: ShareRecord): void {
    this.cut(share);
    this.parts.sessions.find(share.sessionId).emit('changed');
    this.table.delete(share.id);
  }

  private cut(share: ShareRecord): void {
    this.byId.get(share.id)?.cancelAlarm();
    this.byId.delete(share.id);
    this.emit('ended', share);
  }
}

const isInForce = ({ expiresAt }: ShareRecord) => Date.now() < Date.parse(expiresAt);

function guestOf(link: Link, { sub: id, name }: GuestClaims): GuestPrincipal {
  const { id: shareId, sessionId, role, limits, expiresAt } = link;
  const shows = limits?.shows ?? 'history';
  return { kind: 'guest', id, name, shareId, sessionId, role, limits, history: !limits, shows, expiresAt };
}
