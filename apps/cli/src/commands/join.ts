import type { Command } from 'commander';
import { readLinkArgument } from '../arguments/link.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

/** Both commands act on this machine's own server, even after `roam login`. */
export function joinCommands(program: Command): void {
  addJsonCommand(
    program,
    'join <link>',
    'let a hub list and control this machine, by a link from `roam machine token` (- reads it from stdin)',
  )
    .option('--name <name>', "this machine's name on the hub (its host name by default)")
    .action(async (link: string, flags: JsonFlag & { name?: string }) => {
      const body = { link: await readLinkArgument(link), name: flags.name };
      const hub = await connect({ isLocal: true }).api('POST /hub', { body });
      printResult(
        flags,
        hub,
        `Joined ${hub.url} as "${hub.name}". The hub can now do here all that you can, until \`roam leave\`.`,
        ...(hub.connected ? [] : [`It is not connected yet, and keeps trying. ${hub.problem ?? ''}`.trim()]),
      );
    });

  addJsonCommand(program, 'leave', 'leave the hub that this machine has joined; its sessions keep running').action(
    async (flags: JsonFlag) => {
      const hub = await connect({ isLocal: true }).api('DELETE /hub');
      printResult(
        flags,
        hub,
        `Left ${hub.url}. \`roam machine rm ${hub.name}\` there takes this machine off its list.`,
      );
    },
  );
}
