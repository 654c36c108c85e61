import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function pairCommand(program: Command): void {
  addJsonCommand(program, 'pair', 'pair a device: print a single-use link, its QR code and a short code').action(
    async (flags: JsonFlag) => {
      const pairing = await connect().api('POST /pairings');
      if (flags.json) printResult(flags, pairing);
      else (await import('../output/pairing-text.ts')).printPairing(pairing);
    },
  );
}
