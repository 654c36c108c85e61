import { parse } from 'chrono-node/en';
import { knownZone } from './time-zone.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** How long a usage limit is assumed to last if the agent does not say. */
const DEFAULT_LIMIT_MS = 60 * MINUTE_MS;

function minutesFromUtc(timeZone: string | undefined, time: number): number {
  const offset = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(time);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(offset) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/**
 * Returns when a usage limit ends, from the text that the agent printed at `time`. A time of day is read in the zone
 * that the text names, or else in `timeZone`, which is the agent's own.
 */
export function resetTime(text: string, time: number, timeZone: string | undefined): number {
  const [, when = ''] = /(?:resets?|try again)\s(.*)/is.exec(text) ?? [];
  const zone = knownZone(/\((\w+\/[\w/+-]+|UTC)\)/.exec(when)?.[1]) ?? knownZone(timeZone);
  const reference = { instant: new Date(time), timezone: minutesFromUtc(zone, time) };
  const [found] = parse(when, reference, { forwardDate: true });
  if (!found) return time + DEFAULT_LIMIT_MS;
  const reset = found.date().getTime();
  // Agents leave out the seconds, so a reset later in this same minute parses as in the past, or as tomorrow.
  const isThisMinute = reset <= time || (!found.start.isCertain('day') && Math.abs(reset - time - DAY_MS) < MINUTE_MS);
  return isThisMinute ? time + MINUTE_MS : reset;
}
