// Plays the hub of a move by hand, so that a test can stop between any two steps, or change the package.

import { bearer, withQuery } from './api.ts';
import { shareGitSettings } from './moves.ts';
import { test as base } from './project.ts';
import type { Roam } from './roam.ts';
import { Scripted } from './scripted.ts';

/** Returns a function that calls the machine as its hub, until the step is no longer pending. */
async function asHubOf(machine: Roam) {
  const { token, ...device } = await machine.device('hub');
  await device.post('/hub/check-in', { revokedDevices: [] });
  return async (method: string, path: string, body?) => {
    const api = bearer(machine, `http://127.0.0.1:${(await machine.status()).port}`, token);
    for (;;) {
      const result = await api.json(method, path, body);
      if (result.status !== 'pending') return result;
    }
  };
}

let moves = 0;

class HandMove {
  readonly id = `move${++moves}`;

  constructor(sessionId: string, callSource, callTarget) {
    this.sessionId = sessionId;
    this.source = (step, body?) => callSource('POST', `/departures/${this.id}/${step}`, body);
    this.target = (step, body?) => callTarget('POST', `/arrivals/${this.id}/${step}`, body);
    this.readPiece = (offset) => callSource('GET', withQuery(`/departures/${this.id}/package`, { offset }));
    this.endOnTarget = () => callTarget('DELETE', `/arrivals/${this.id}`);
  }

  /** Takes the steps up to the agent's stop, and returns the package. */
  async pack({ now = false } = {}): Promise<Buffer> {
    const { sessionId } = this;
    const { commonCommits } = await this.target('check', await this.source('plan', { sessionId }));
    let packed = { status: 'in-turn' };
    while (packed.status === 'in-turn')
      if ((await this.source('hold', { sessionId, to: 'there', now })).isReady)
        packed = await this.source('pack', { now, commonCommits });
    let bytes = Buffer.alloc(0);
    while (bytes.length < packed.size)
      bytes = Buffer.concat([bytes, Buffer.from((await this.readPiece(bytes.length)).base64, 'base64')]);
    return bytes;
  }

  async prepare(bytes: Buffer) {
    await this.target('package?offset=0', bytes);
    await this.target('prepare');
  }

  release = () => this.source('release');
  end = (outcome: string) => this.source('end', { outcome, sessionId: this.sessionId });

  start(fields?) {
    const actor = { kind: 'owner', id: null, name: 'owner' };
    return this.target('start', {
      sessionId: this.sessionId,
      from: 'here',
      to: 'there',
      actor,
      links: [],
      giveUp: false,
      ...fields,
    });
  }
}

/** `roam` is the source, and `other` is the target. */
export const test = base.extend({
  otherScripted: ({ roam, other, project: _ }, use) => use(new Scripted(shareGitSettings(roam, other))),
  async byHand({ roam, other, otherScripted: _ }, use) {
    const [callSource, callTarget] = await Promise.all([asHubOf(roam), asHubOf(other)]);
    await use(({ id }) => new HandMove(id, callSource, callTarget));
  },
});
