import type { Command } from 'commander';

export function withAddressFlags(command: Command): Command {
  return command
    .option('--host <address>', 'the address to listen on (127.0.0.1 at first)')
    .option('--port <number>', 'the port; 0 picks a free one (7626 at first)')
    .option('--public-url <url>', 'the URL that other devices use, behind a proxy or tunnel; "" forgets it');
}
