import type { Session } from '@roam/protocol/schemas';

/** The time zone of this device, in which the user means the times of a cron schedule. Not every device knows it. */
export function localTimeZone(): string | undefined {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone === 'Etc/Unknown' ? undefined : timeZone;
}

/** Returns text such as "every 15m" or "0 9 * * * (Asia/Tokyo), paused". */
export function scheduleText({ every, cron, timeZone, nextRunAt }: NonNullable<Session['schedule']>): string {
  return `${every ? `every ${every}` : `${cron} (${timeZone})`}${nextRunAt ? '' : ', paused'}`;
}
