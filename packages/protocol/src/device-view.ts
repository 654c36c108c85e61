// Devices in words, for the CLI and the web app.

import type { Device, RevokedDevice } from './schemas.ts';
import { counted } from './work-view.ts';

/** The name of the device that let this one in, if a device did. */
export function pairerOf({ pairedBy }: Device, all: Device[]): string | undefined {
  return pairedBy ? (all.find(({ id }) => id === pairedBy)?.name ?? 'a revoked device') : undefined;
}

/** What ended with a revoked device, and which of its schedules did not. */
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
  }).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
  return [
    ...(ended.length > 0 ? [`Cancelled with it: ${ended.join(', ')}.`] : []),
    ...scheduled.map(({ name }) => `It gave "${name}" a schedule, which goes on until you stop that agent.`),
  ];
}
