// What else ends when a device is revoked, so that whoever has the device keeps no way back in.

import type { Device, RevokedDevice } from '@roam/protocol/schemas';
import { type Devices, deviceIdOf } from '../access/devices.ts';
import { cancelPairingsOf } from '../access/pairings.ts';
import type { Principal } from '../access/principal.ts';
import type { Schedules } from '../agents/scheduling/schedules.ts';
import type { Database } from '../platform/database/database.ts';
import type { NewMessage } from '../platform/database/records/agent.ts';
import { type RevokeDeps, revokeLinksMadeBy } from './revoke-share.ts';

export interface RevokeParts extends RevokeDeps {
  database: Database;
  devices: Devices;
  schedules: Schedules;
}

/** The device's own row goes last, so that a revocation which is cut short can be repeated. */
export function revokeDevice(parts: RevokeParts, reference: string, principal: Principal): RevokedDevice {
  const { database, devices, occupants, schedules } = parts;
  const device = devices.find(reference);
  // A person who signs out of their own device still wants what they sent and shared from it.
  const isSigningOut = deviceIdOf(principal) === device.id;
  const cancelledCodes = cancelPairingsOf(database, device.id);
  const cancelledMessages = isSigningOut ? 0 : cancelMessagesOf(parts, device, principal);
  const revokedLinks = isSigningOut ? 0 : revokeLinksMadeBy(parts, device.id, principal).length;
  const pairedDevices = devices.pairedThrough(device.id);
  const scheduled = occupants.all().flatMap(({ session: { id, name } }) => {
    const prompt = schedules.promptOf(id);
    return prompt && isFrom(device, prompt) ? { id, name } : [];
  });
  devices.revoke(device.id);
  return { ...device, cancelledCodes, cancelledMessages, revokedLinks, pairedDevices, scheduled };
}

function cancelMessagesOf({ occupants, inbox, audit }: RevokeParts, device: Device, principal: Principal): number {
  const queued = occupants
    .all()
    .flatMap((occupant) => inbox.open(occupant))
    .filter((message) => message.status === 'queued' && isFrom(device, message));
  for (const { id, sessionId, text } of queued) {
    inbox.cancel(id);
    audit.record(sessionId, principal, 'cancelled', text);
  }
  return queued.length;
}

/** A message that 0.1.0 stored has only the device's name, which no other paired device has. */
const isFrom = ({ id, name }: Device, { deviceId, sender }: NewMessage) =>
  deviceId ? deviceId === id : sender.kind === 'owner' && sender.name === name;
