import { parse } from 'chrono-node/en';
import { knownZone } from './time-zone.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** How long a limit is taken to last when the agent does not say. */
const ASSUMED_MS = 60 * MINUTE_MS;

function minutesFromUtc(timeZone: string | undefined, time: number): number {
  const offset = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(time);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(offset) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** When a usage limit ends, from the agent's words at `time`. `timeZone` is the agent's, unless the words name one. */
export function resetTime(text: string, time: number, timeZone: string | undefined): number {
  const [, when = ''] = /(?:resets?|try again)\s(.*)/is.exec(text) ?? [];
  const zone = knownZone(/\((\w+\/[\w/+-]+|UTC)\)/.exec(when)?.[1]) ?? knownZone(timeZone);
  const reference = { instant: new Date(time), timezone: minutesFromUtc(zone, time) };
  const [found] = parse(when, reference, { forwardDate: true });
  if (!found) return time + ASSUMED_MS;
  const reset = found.date().getTime();
  // Agents cut the seconds off, so a reset within this very minute reads as past, or as tomorrow's.
  const isThisMinute = reset <= time || (!found.start.isCertain('day') && Math.abs(reset - time - DAY_MS) < MINUTE_MS);
  return isThisMinute ? time + MINUTE_MS : reset;
}
