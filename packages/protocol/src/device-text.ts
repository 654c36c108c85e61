// Formats devices as text, for the CLI and the web app.

import type { Device, RevokedDevice } from './schemas.ts';
import { pluralize } from './work-text.ts';

/** Returns the name of the device that paired this device, or undefined if no device did. */
export function pairedByName({ pairedBy }: Device, all: Device[]): string | undefined {
  return pairedBy ? (all.find(({ id }) => id === pairedBy)?.name ?? 'a revoked device') : undefined;
}

/** Describes what was cancelled when a device was revoked, and which of the schedules that it set up still run. */
export function revocationLines({
  cancelledCodes,
  cancelledMessages,
  revokedLinks,
  scheduled,
}: RevokedDevice): string[] {
  const ended = Object.entries({
    'unused pairing code': cancelledCodes,
    'queued message': cancelledMessages,
    'share link': revokedLinks,
  }).flatMap(([noun, count]) => (count > 0 ? pluralize(count, noun) : []));
  return [
    ...(ended.length > 0 ? [`Also cancelled: ${ended.join(', ')}.`] : []),
    ...scheduled.map(({ name }) => `The device gave "${name}" a schedule, which continues until you stop that agent.`),
  ];
}
