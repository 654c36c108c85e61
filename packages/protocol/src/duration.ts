import parse from 'parse-duration';

export const DURATION_RULE = 'must be a time with a unit, such as "90s", "15m" or "1h30m"';

/**
 * Returns milliseconds, or undefined for invalid text. A number without a unit is invalid, because people mean seconds
 * by it as often as minutes.
 */
export function parseDuration(text: string): number | undefined {
  return (/^(\d{1,9}(\.\d+)?(ms|s|m|h|d|w))+$/.test(text) && parse(text)) || undefined;
}
