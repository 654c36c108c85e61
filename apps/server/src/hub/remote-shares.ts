// The hub lets in the guests of sessions on other machines, with tokens of its own. The link itself is on the session's
// machine, which enforces its role and its limits.

import { EventEmitter } from 'node:events';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { CreatedShare, Guest, Share } from '@roam/protocol/sharing';
import type { ActingFor } from '../access/acting-for.ts';
import { type GuestPrincipal, involvesDevice } from '../access/principal.ts';
import type { GuestClaims, Shares } from '../access/shares.ts';
import { createTokenSigner, type Tokens } from '../access/tokens.ts';
import { BadAnswerError } from '../machines/checks.ts';
import type { Machines } from '../machines/machines.ts';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import type { RemoteSessions } from '../machines/remote-sessions.ts';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { ShareRecord } from '../platform/database/records/access.ts';
import type { RemoteShareRecord } from '../platform/database/records/machine.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import { newId } from '../platform/ids.ts';
import type { OnError } from '../platform/log.ts';
import { hashSecret } from '../platform/secrets.ts';

interface RemoteSharesDeps {
  database: Database;
  machines: Machines;
  remoteSessions: RemoteSessions;
  shares: Shares;
  clock: Clock;
  onError: OnError;
}

/** What a guest is told. It names no machine. */
export const guestUnreachableError = () =>
  new RoamError('machine-unreachable', "The session's machine is unreachable at the moment.", 'Try again later.');

export class RemoteShares extends EventEmitter<{ revoked: [id: string] }> {
  private readonly byId: Map<string, RemoteShareRecord>;
  private readonly table: KeyedTable<RemoteShareRecord>;
  private readonly tokens: Tokens<GuestClaims>;
  private readonly deps: RemoteSharesDeps;

  constructor(deps: RemoteSharesDeps) {
    super();
    const { database, machines, shares } = deps;
    this.deps = deps;
    this.table = keyedTable(database, 'remote_shares');
    this.tokens = createTokenSigner(database, 'guest');
    this.byId = new Map(this.table.all().map((share) => [share.id, share]));
    machines.on('changed', (machine) => {
      if (machine === LOCAL_MACHINE || !machine.isReachable) return;
      for (const share of this.byId.values())
        if (share.isRevoked && this.machineOf(share) === machine) this.tellMachine(share).catch(deps.onError);
    });
    // A link that has moved to the hub and is revoked there must not live on here. One that is moving away is remembered first.
    shares.on(
      'ended',
      ({ id, sessionId }) => this.byId.has(id) && !deps.remoteSessions.isClaimed(sessionId) && this.forget(id),
    );
  }

  /** For the links of a session that goes to another machine. */
  remember(
    shares: Pick<
      ShareRecord,
      'id' | 'sessionId' | 'role' | 'secretHash' | 'createdAt' | 'expiresAt' | 'madeBy' | 'shows'
    >[],
  ): void {
    for (const { id, sessionId, role, secretHash, createdAt, expiresAt, madeBy, shows } of shares)
      if (!this.byId.has(id))
        this.save({ id, sessionId, role, secretHash, createdAt, expiresAt, madeBy, shows: shows ?? 'history' });
  }

  rememberCreated(share: CreatedShare, madeBy: string | undefined): void {
    for (const other of this.byId.values()) if (this.hasExpired(other)) this.forget(other.id);
    if (this.byId.has(share.id)) throw new BadAnswerError('a new link has the id of another');
    const shows = share.shows === 'history' ? undefined : share.shows;
    this.remember([{ ...share, shows, secretHash: hashSecret(share.url.split('#')[1] ?? newId()), madeBy }]);
  }

  /** The links to the sessions of a machine, as far as the hub knows them. */
  onMachine(machine: RemoteMachine): Share[] {
    return this.inForce()
      .filter((share) => this.machineOf(share) === machine)
      .map((share) => this.describe(share));
  }

  forSession(sessionId: string): RemoteShareRecord[] {
    return this.inForce().filter((share) => share.sessionId === sessionId);
  }

  isRevoked(id: string): boolean {
    return this.byId.get(id)?.isRevoked === true;
  }

  /** Finds a link by its id, or by a prefix that fits only one. */
  find(reference: string): RemoteShareRecord | undefined {
    const matches = this.inForce().filter((share) => share.id.startsWith(reference) && this.machineOf(share));
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** The guests are cut off at once. The machine is told now, or when it is next reachable. */
  async revoke(share: RemoteShareRecord, by: ActingFor | undefined): Promise<Share> {
    const described = this.describe(share);
    this.save({ ...share, isRevoked: true });
    this.emit('revoked', share.id);
    const machine = this.machineOf(share);
    if (machine?.isReachable) await machine.whileResponsive(this.tellMachine(share, by).then(() => machine.sync()));
    return described;
  }

  /** Returns how many links were revoked. */
  revokeMadeBy(deviceId: string): number {
    const made = this.inForce().filter((share) => involvesDevice(share.madeBy, deviceId) && this.machineOf(share));
    for (const share of made) this.revoke(share, undefined).catch(this.deps.onError);
    return made.length;
  }

  /** Like `Shares.join`. Returns undefined if no link on another machine has this secret. */
  async join(secret: string, name: string): Promise<{ token: string; guest: Guest } | undefined> {
    const share = this.inForce().find(({ secretHash }) => secretHash === hashSecret(secret));
    const machine = share && this.machineOf(share);
    if (!share || !machine) return undefined;
    const claims = { sub: `${share.id}-${newId()}`, share: share.id, name };
    const asked = machine.call('POST /devices/check-in', { actingFor: { id: claims.sub, name, share: share.id } });
    const answer = await asked.catch((error) =>
      errorCode(error) === 'unauthorized' ? undefined : Promise.reject(guestUnreachableError()),
    );
    if (!answer?.guest) return undefined;
    const guest = { ...answer.guest, id: claims.sub, name, sessionId: share.sessionId };
    return { token: await this.tokens.sign(claims), guest };
  }

  /** Returns undefined unless this is the token of a guest whose session is on another machine. */
  async withToken(token: string): Promise<GuestPrincipal | undefined> {
    const claims = this.byId.size > 0 ? await this.tokens.verify(token) : undefined;
    const share = claims && this.byId.get(claims.share);
    if (!claims || !share || share.isRevoked || this.hasExpired(share) || !this.machineOf(share)) return undefined;
    const { id: shareId, sessionId, role, shows, expiresAt } = share;
    const guest = {
      id: claims.sub,
      name: claims.name,
      sessionId,
      role,
      history: shows === 'history',
      shows,
      expiresAt,
    };
    return { ...guest, kind: 'guest', shareId, limits: undefined, isRemote: true };
  }

  private machineOf({ sessionId }: RemoteShareRecord): RemoteMachine | undefined {
    return this.deps.remoteSessions.get(sessionId)?.machine;
  }

  private hasExpired({ expiresAt }: RemoteShareRecord): boolean {
    return Date.parse(expiresAt) <= this.deps.clock.now();
  }

  private inForce(): RemoteShareRecord[] {
    return [...this.byId.values()].filter((share) => !share.isRevoked && !this.hasExpired(share));
  }

  private describe({ id, sessionId, role, shows, createdAt, expiresAt }: RemoteShareRecord): Share {
    const sessionName = this.deps.remoteSessions.get(sessionId)?.view.name ?? '';
    return { id, sessionId, sessionName, role, history: shows === 'history', shows, createdAt, expiresAt };
  }

  private async tellMachine(share: RemoteShareRecord, by?: ActingFor): Promise<void> {
    try {
      await this.machineOf(share)?.call('DELETE /shares/:id', { params: { id: share.id }, actingFor: by });
    } catch (error) {
      if (errorCode(error) !== 'unknown-share') return;
    }
    this.forget(share.id);
  }

  private save(share: RemoteShareRecord): void {
    this.table.set(share.id, share);
    this.byId.set(share.id, share);
  }

  private forget(id: string): void {
    this.byId.delete(id);
    this.table.delete(id);
  }
}
