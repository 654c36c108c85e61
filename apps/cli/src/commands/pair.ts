import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function pairCommand(program: Command): void {
  jsonCommand(program, 'pair', 'print a single-use link, its QR code and a short code').action(
    async (flags: JsonFlag) => {
      const pairing = await connect().api('POST /pairings');
      if (flags.json) report(flags, pairing);
      else (await import('../output/pairing-text.ts')).printPairing(pairing);
    },
  );
}
