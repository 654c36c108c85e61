// Revoking a device also ends whatever it left behind, so that whoever has the device keeps no way back in.

import type { Actor, Device, RevokedDevice } from '@roam/protocol/schemas';
import type { Devices } from '../access/devices.ts';
import type { Pairings } from '../access/pairings.ts';
import type { Principal } from '../access/principal.ts';
import { actorOf, deviceIdOf, involvesDevice } from '../access/principal.ts';
import type { Schedules } from '../agents/scheduling/schedules.ts';
import type { NewMessage } from '../platform/database/records/agent.ts';
import { type RevokeShareDeps, revokeShare } from './revoke-share.ts';

export interface RevokeDeviceDeps extends RevokeShareDeps {
  devices: Devices;
  pairings: Pairings;
  schedules: Schedules;
}

/** The device's own row is deleted last, so that a revocation which is cut short can be repeated. */
export function revokeDevice(deps: RevokeDeviceDeps, reference: string, principal: Principal): RevokedDevice {
  const { devices, pairings, agents, schedules, shares } = deps;
  const device = devices.find(reference);
  const actor = actorOf(principal);
  // A person who signs out of their own device still wants the messages and links that they made on it.
  const isSigningOut = deviceIdOf(principal) === device.id;

  const cancelledCodes = pairings.cancelMadeBy(device.id);
  const cancelledMessages = isSigningOut ? 0 : cancelDeviceMessages(deps, device, actor);
  const linkIds = isSigningOut ? [] : shares.idsMadeBy(device.id);
  for (const id of linkIds) revokeShare(deps, id, actor);

  // These two are only reported. The owner decides what to do about them.
  const pairedDevices = devices.pairedThrough(device.id);
  const scheduled = agents.all().flatMap((agent) => {
    const schedule = schedules.of(agent);
    return schedule && isFromDevice(device, schedule.letter) ? { id: agent.session.id, name: agent.session.name } : [];
  });
  devices.revoke(device.id);
  return { ...device, cancelledCodes, cancelledMessages, revokedLinks: linkIds.length, pairedDevices, scheduled };
}

function cancelDeviceMessages({ agents, inbox, audit }: RevokeDeviceDeps, device: Device, actor: Actor): number {
  const queued = agents
    .all()
    .flatMap((agent) => inbox.open(agent))
    .filter((message) => message.status === 'queued' && isFromDevice(device, message));
  for (const { id, sessionId, text } of queued) {
    inbox.cancel(id);
    audit.record(sessionId, actor, 'cancelled', text);
  }
  return queued.length;
}

/** A message that 0.1.0 stored has no device id. It has the device's name, which is unique among paired devices. */
const isFromDevice = ({ id, name }: Device, { deviceId, sender }: NewMessage) =>
  deviceId ? involvesDevice(deviceId, id) : sender.kind === 'owner' && sender.name === name;
