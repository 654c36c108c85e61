import { EventEmitter } from 'node:events';
import { parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import type { NewShare, Share } from '@roam/protocol/sharing';
import { hashOf } from '../access/authenticate.ts';
import { SECRET_LENGTH } from '../access/pairings.ts';
import { credentialEnded, type GuestPrincipal } from '../access/principal.ts';
import { type Tokens, tokensFor } from '../access/tokens.ts';
import type { Floor } from '../history/journal.ts';
import type { SessionHost } from '../holders/host.ts';
import { setAlarm } from '../lifecycle/alarm.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { Supervised } from '../sessions/supervised.ts';
import type { Database } from '../store/database.ts';
import { newId, randomText, resolveReference } from '../store/references.ts';
import { type SessionRows, sessionRows, sessionRowsTable } from '../store/session-rows.ts';
import { floorNow } from './floor.ts';

export const SHARES_TABLE = sessionRowsTable('shares');

export interface ShareRecord extends Omit<Share, 'sessionName' | 'history'> {
  secretHash: string;
  /** Its guests see nothing from before this. */
  floor?: Floor;
}

/** A guest is stored nowhere but in their token. */
type GuestClaims = { sub: string; share: string; name: string };

interface SharesParts {
  database: Database;
  sessions: Sessions;
  host: SessionHost;
  onFault(error: unknown): void;
}

export const isGuestOf = (share: { id: string }, guestId: string | null) =>
  guestId?.startsWith(`${share.id}-`) ?? false;

/** The links that are in force. */
export class Shares extends EventEmitter<{ ended: [share: ShareRecord]; expired: [share: ShareRecord] }> {
  private readonly byId = new Map<string, ShareRecord & { cancelAlarm(): void }>();
  private readonly table: SessionRows<ShareRecord>;
  private readonly tokens: Tokens<GuestClaims>;
  private readonly parts: SharesParts;

  constructor(parts: SharesParts) {
    super();
    const { database, sessions } = parts;
    this.parts = parts;
    this.table = sessionRows(database, 'shares');
    this.tokens = tokensFor(database, 'guest');
    sessions.on('removed', (id) => {
      for (const share of this.of(id)) this.cut(share);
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

  list(): Share[] {
    return [...this.byId.values()].map((share) => this.describe(share));
  }

  async create(session: Supervised, { role, expires, history }: NewShare) {
    const { floor, warnings = [] } = history ? {} : await floorNow(session, this.parts.host);
    const secret = randomText(SECRET_LENGTH);
    const now = Date.now();
    const share = {
      ...{ id: newId(), sessionId: session.id, role, floor, secretHash: hashOf(secret) },
      ...{
        createdAt: new Date(now).toISOString(),
        expiresAt: new Date(now + (parseDuration(expires) ?? 0)).toISOString(),
      },
    };
    this.table.save(share);
    this.keep(share);
    session.emit('changed');
    return { share: this.describe(share), secret, warnings };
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
    const claims = { sub: `${share.id}-${newId()}`, share: share.id, name };
    return { token: await this.tokens.sign(claims), guest: guestOf(share, claims) };
  }

  async withToken(token: string): Promise<GuestPrincipal | undefined> {
    const claims = await this.tokens.verify(token);
    if (!claims) return undefined;
    const share = this.byId.get(claims.share);
    if (!share || !isInForce(share)) throw credentialEnded('guest');
    return guestOf(share, claims);
  }

  private of(sessionId: string): ShareRecord[] {
    return [...this.byId.values()].filter((share) => share.sessionId === sessionId);
  }

  private describe({ id, sessionId, role, floor, createdAt, expiresAt }: ShareRecord): Share {
    const sessionName = this.parts.sessions.find(sessionId).name;
    return { id, sessionId, sessionName, role, history: !floor, createdAt, expiresAt };
  }

  private keep(share: ShareRecord): void {
    const cancelAlarm = setAlarm(Date.parse(share.expiresAt), () => this.expire(share));
    this.byId.set(share.id, { ...share, cancelAlarm });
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

function guestOf(share: ShareRecord, { sub: id, name }: GuestClaims): GuestPrincipal {
  const { id: shareId, sessionId, role, floor, expiresAt } = share;
  return { kind: 'guest', id, name, shareId, sessionId, role, floor, history: !floor, expiresAt };
}
