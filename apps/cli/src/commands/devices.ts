import { age } from '@roam/protocol/session-view';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { reportList } from '../report-list.ts';
import { connect } from '../server/connect.ts';

export function devicesCommand(program: Command): void {
  const devices = jsonCommand(program, 'devices', 'list paired devices').action(async (flags: JsonFlag) => {
    await reportList(
      flags,
      await connect().api('GET /devices'),
      {
        ID: ({ id }) => id,
        NAME: ({ name }) => name,
        PAIRED: ({ createdAt }) => age(createdAt, Date.now()),
        'LAST SEEN': ({ lastSeenAt }) => age(lastSeenAt, Date.now()),
      },
      'No device is paired. `roam pair` lets one in.',
    );
  });

  jsonCommand(devices, 'revoke <device>', 'revoke a device and cut its connections').action(
    async (id: string, _, command: Command) => {
      const device = await connect().api('DELETE /devices/:id', { params: { id } });
      report(command.optsWithGlobals(), device, `Revoked "${device.name}" (${device.id}).`);
    },
  );
}
