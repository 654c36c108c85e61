import { uptime } from 'node:os';

/** Whether the machine has been restarted since this time. */
export const isBeforeBoot = (time: string) => Date.parse(time) < Date.now() - uptime() * 1000;
