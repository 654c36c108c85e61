import type { Command } from 'commander';

export function addAddressFlags(command: Command): Command {
  return command
    .option('--host <address>', 'the address to listen on (127.0.0.1 on the first start)')
    .option('--port <number>', 'the port to listen on; 0 picks a free port (7626 on the first start)')
    .option('--public-url <url>', 'the URL that other devices use when roam is behind a proxy or tunnel; "" clears it');
}
