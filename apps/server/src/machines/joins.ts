// The hub's side of `roam join`: the links with which machines join, and the tokens with which they then dial in.

import { readFileSync } from 'node:fs';
import { parseDuration } from '@roam/protocol/duration';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { JoinToken } from '@roam/protocol/machines';
import type { RequestOf } from '@roam/protocol/operations';
import { SECRET_LENGTH } from '../access/pairings.ts';
import { involvesDevice } from '../access/principal.ts';
import { createTokenSigner, type Tokens } from '../access/tokens.ts';
import type { Database } from '../platform/database/database.ts';
import type { JoinTokenRecord } from '../platform/database/records/machine.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import { resolveUserPath } from '../platform/folders.ts';
import { randomText } from '../platform/ids.ts';
import type { Logger } from '../platform/log.ts';
import { isReachable } from '../platform/loopback.ts';
import { hashSecret, isSameSecret } from '../platform/secrets.ts';
import type { Settings } from '../platform/settings.ts';
import { type AddMachineDeps, findSameServer, nameTakenError, newMachineRecord } from './add-machine.ts';
import type { RemoteMachine } from './remote-machine.ts';

const MIN_POOL_SECRET_LENGTH = 20;

interface JoinsDeps extends AddMachineDeps {
  database: Database;
  settings: Settings;
  log: Logger;
  baseUrl(): string;
}

export class Joins {
  private readonly table: KeyedTable<JoinTokenRecord>;
  private readonly tokens: Tokens<{ sub: string }>;
  private readonly deps: JoinsDeps;

  constructor(deps: JoinsDeps) {
    this.deps = deps;
    this.table = keyedTable(deps.database, 'join_tokens');
    this.tokens = createTokenSigner(deps.database, 'machine');
  }

  createLink({ uses, expires }: RequestOf<'POST /join-tokens'>['body'], madeBy: string | undefined): JoinToken {
    const { clock, baseUrl } = this.deps;
    for (const link of this.table.all()) if (!this.isValid(link)) this.table.delete(link.secretHash);
    const secret = randomText(SECRET_LENGTH);
    const secretHash = hashSecret(secret);
    const expiresAt = new Date(Math.min(clock.now() + (parseDuration(expires) ?? 0), Date.UTC(9999, 0))).toISOString();
    this.table.set(secretHash, { secretHash, usesLeft: uses, expiresAt, madeBy });
    return { url: `${baseUrl()}/join#${secret}`, uses, expiresAt, reachable: isReachable(baseUrl()) };
  }

  /** Returns how many of this device's links still worked. */
  cancelMadeBy(deviceId: string): number {
    const links = this.table.all().filter(({ madeBy }) => involvesDevice(madeBy, deviceId));
    for (const { secretHash } of links) this.table.delete(secretHash);
    return links.filter((link) => this.isValid(link)).length;
  }

  /** A server that joins again keeps its entry, and does not use the link up. */
  async join({ secret, name, serverId, hubToken }: RequestOf<'POST /joins'>['body']) {
    const { machines, database } = this.deps;
    const isPool = this.isPoolSecret(secret);
    const link = this.table.all().find((other) => other.secretHash === hashSecret(secret));
    const isRepeat = machines.known().some(({ record }) => record.serverId === serverId);
    if (!isPool && !(link && (isRepeat || this.isValid(link)))) {
      const cause = 'That link is wrong or cut short, has expired, or has been used up.';
      throw new RoamError('bad-link', cause, 'Get a new one with `roam machine token` on the hub.');
    }
    const same = findSameServer(this.deps, name, serverId);
    const namesake = machines.known().find((machine) => machine.name === name && machine !== same);
    // A worker whose volume was deleted comes back as a new server, under its old name.
    if (namesake && !(isPool && namesake.isInPool && !namesake.isReachable)) throw nameTakenError(name);
    if (namesake) void machines.remove(namesake);

    const record = newMachineRecord({ name, access: { kind: 'joined', isPool }, token: hubToken, serverId }, same);
    database.transaction(() => {
      if (link && !same) this.table.set(link.secretHash, { ...link, usesLeft: link.usesLeft - 1 });
      machines.add(record);
    })();
    return { name, token: await this.tokens.sign({ sub: record.id }) };
  }

  /** A machine's token is valid for as long as the hub lists the machine. It opens no route but the two for dialling in. */
  async withToken(token: string): Promise<RemoteMachine | undefined> {
    const claims = await this.tokens.verify(token);
    return claims && this.deps.machines.get(claims.sub);
  }

  private isValid({ usesLeft, expiresAt }: JoinTokenRecord): boolean {
    return usesLeft > 0 && Date.parse(expiresAt) > this.deps.clock.now();
  }

  /** The file is read at each join, so that the secret can be changed without a restart. */
  private isPoolSecret(secret: string): boolean {
    const { settings, log } = this.deps;
    const path = settings.config.join_token_file;
    if (path === undefined) return false;
    try {
      const expected = readFileSync(resolveUserPath(path), 'utf8').trim();
      if (expected.length >= MIN_POOL_SECRET_LENGTH) return isSameSecret(secret, expected);
      log.warn({ path }, `join_token_file must hold ${MIN_POOL_SECRET_LENGTH} or more characters`);
    } catch (error) {
      log.warn({ path, cause: errorMessage(error) }, 'could not read join_token_file');
    }
    return false;
  }
}
