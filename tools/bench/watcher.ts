// A client in a process of its own, so that its drawing does not delay the one being timed.

import { overSocket } from './sockets.ts';

process.once('message', async (address) => {
  await overSocket(address).shows('READY');
  process.send('ready');
});
process.on('disconnect', () => process.exit(0));
