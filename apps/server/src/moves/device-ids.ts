// A message remembers the device that sent it, so that revoking the device can cancel it. A machine stores a device of its
// hub as `DEVICE@HUB`, and the hub itself as `DEVICE` (see `deviceIdOf`). A package has the hub's form. In both functions,
// `hubDeviceId` is undefined on the hub itself.

import { LOCAL_PERSON } from '../access/principal.ts';

/** The machine's own devices are unknown elsewhere, so their ids are dropped. */
export function toPackage(stored: string | undefined, hubDeviceId: string | undefined): string | undefined {
  if (hubDeviceId === undefined) return stored;
  const [person, hub] = stored?.split('@') ?? [];
  return hub === hubDeviceId && person !== LOCAL_PERSON.id ? person : undefined;
}

export const fromPackage = (id: string | undefined, hubDeviceId: string | undefined) =>
  hubDeviceId === undefined ? id : `${id ?? LOCAL_PERSON.id}@${hubDeviceId}`;
