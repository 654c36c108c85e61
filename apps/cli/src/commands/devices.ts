import { age } from '@roam/protocol/session-view';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { connect } from '../server/connect.ts';

export function devicesCommand(program: Command): void {
  const devices = jsonCommand(program, 'devices', 'list paired devices').action(async (flags: JsonFlag) => {
    const list = await connect().api('GET /devices');
    const { table } = await import('../table.ts');
    const now = Date.now();
    const rows = list.map(({ id, name, createdAt, lastSeenAt }) => [
      id,
      name,
      age(createdAt, now),
      age(lastSeenAt, now),
    ]);
    const lines =
      rows.length > 0
        ? table([['ID', 'NAME', 'PAIRED', 'LAST SEEN'], ...rows])
        : ['No device is paired. `roam pair` lets one in.'];
    report(flags, list, ...lines);
  });

  jsonCommand(devices, 'revoke <device>', 'revoke a device and cut its connections').action(
    async (id: string, _, command: Command) => {
      const device = await connect().api('DELETE /devices/:id', { params: { id } });
      report(command.optsWithGlobals(), device, `Revoked "${device.name}" (${device.id}).`);
    },
  );
}
