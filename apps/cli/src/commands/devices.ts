import { pairedByName, revocationLines } from '@roam/protocol/device-text';
import { formatAge } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { printList } from '../output/report-list.ts';
import { connect } from '../server/connect.ts';

export function devicesCommand(program: Command): void {
  const devices = addJsonCommand(program, 'devices', 'list paired devices').action(async (flags: JsonFlag) => {
    const all = await connect().api('GET /devices');
    await printList(
      flags,
      all,
      {
        ID: ({ id }) => id,
        NAME: ({ name, isHub }) => (isHub ? `${name} (hub)` : name),
        PAIRED: ({ createdAt }) => formatAge(createdAt, Date.now()),
        'PAIRED BY': (device) => pairedByName(device, all) ?? '',
        'LAST SEEN': ({ lastSeenAt }) => formatAge(lastSeenAt, Date.now()),
      },
      'No device is paired. Run `roam pair` to pair one.',
    );
  });

  addJsonCommand(
    devices,
    'revoke <device>',
    'revoke a device, with its pairing codes, links and queued messages',
  ).action(async (id: string, _, command: Command) => {
    const device = await connect().api('DELETE /devices/:id', { params: { id } });
    const { pairedDevices } = device;
    const paired = pairedDevices.map(({ id, name }) => `  roam devices revoke ${id}    # ${name}`);
    const advice =
      paired.length > 0
        ? ['It paired these devices, and they are still paired. Revoke any that are not yours:', ...paired]
        : [];
    printResult(
      command.optsWithGlobals(),
      device,
      `Revoked "${device.name}" (${device.id}).`,
      ...revocationLines(device),
      ...advice,
    );
  });
}
