// Revoking a device also ends whatever it left behind, so that whoever has the device keeps no way back in.

import type { Actor, Device, RevokedDevice } from '@roam/protocol/schemas';
import type { Devices } from '../access/devices.ts';
import type { Pairings } from '../access/pairings.ts';
import type { Principal } from '../access/principal.ts';
import { actorOf, deviceIdOf, involvesDevice } from '../access/principal.ts';
import type { Schedules } from '../agents/scheduling/schedules.ts';
import type { NewMessage } from '../platform/database/records/agent.ts';
import { type RevokeShareDeps, revokeShare } from './revoke-share.ts';

/** Of a hub's device, only the id is known. */
type Sender = Pick<Device, 'id'> & Partial<Pick<Device, 'name'>>;

export interface RevokeDeviceDeps extends RevokeShareDeps {
  devices: Devices;
  pairings: Pairings;
  schedules: Schedules;
  /** What the device has left with this server as a hub. */
  asHub: {
    /** Returns how many join links still worked. */
    cancelJoinLinks(deviceId: string): number;
    revokeElsewhere(deviceId: string): { messages: number; links: number };
  };
}

/** Cancels the queued messages and revokes the share links that a device has left on this server. */
export function cancelLeftovers(deps: RevokeShareDeps, device: Sender, actor: Actor) {
  const messages = cancelDeviceMessages(deps, device, actor);
  const linkIds = deps.shares.idsMadeBy(device.id);
  for (const id of linkIds) revokeShare(deps, id, actor);
  return { messages, links: linkIds.length };
}

/** The device's own row is deleted last, so that a revocation which is cut short can be repeated. */
export function revokeDevice(deps: RevokeDeviceDeps, reference: string, principal: Principal): RevokedDevice {
  const { devices, pairings, agents, schedules, asHub } = deps;
  const device = devices.find(reference);
  const actor = actorOf(principal);
  // A person who signs out of their own device still wants the messages and links that they made on it.
  const isSigningOut = deviceIdOf(principal) === device.id;

  const cancelledCodes = pairings.cancelMadeBy(device.id) + asHub.cancelJoinLinks(device.id);
  const leftovers = isSigningOut ? [] : [cancelLeftovers(deps, device, actor), asHub.revokeElsewhere(device.id)];
  const cancelledMessages = leftovers.reduce((sum, { messages }) => sum + messages, 0);
  const revokedLinks = leftovers.reduce((sum, { links }) => sum + links, 0);

  // These two are only reported. The owner decides what to do about them.
  const pairedDevices = devices.pairedThrough(device.id);
  const scheduled = agents.all().flatMap((agent) => {
    const schedule = schedules.of(agent);
    return schedule && isFromDevice(device, schedule.letter) ? { id: agent.session.id, name: agent.session.name } : [];
  });
  devices.revoke(device.id);
  return { ...device, cancelledCodes, cancelledMessages, revokedLinks, pairedDevices, scheduled };
}

function cancelDeviceMessages({ agents, inbox, audit }: RevokeShareDeps, device: Sender, actor: Actor): number {
  const queued = agents
    .all()
    .flatMap((agent) => inbox.open(agent))
    .filter((message) => message.status === 'queued' && isFromDevice(device, message));
  for (const { id, sessionId, text } of queued) {
    inbox.revoke(id);
    audit.record(sessionId, actor, 'cancelled', text);
  }
  return queued.length;
}

/** A message that 0.1.0 stored has no device id. It has the device's name, which is unique among paired devices. */
const isFromDevice = ({ id, name }: Sender, { deviceId, sender }: NewMessage) =>
  deviceId ? involvesDevice(deviceId, id) : sender.kind === 'owner' && sender.name === name;
