import type { Timeline } from '@roam/protocol/history';

/** When idle time is skipped, a pause lasts this long at most. */
export const PAUSE_MS = 1000;

/**
 * Converts between times and positions on the timeline, which run from 0 to 1. With `skipsIdle`, a day of silence takes
 * no more room than a second.
 */
export class TimeScale {
  readonly start: number;
  readonly end: number;
  private readonly times: number[];
  private readonly positions: number[];

  constructor(activity: Timeline['activity'], skipsIdle: boolean) {
    this.times = activity.flatMap(({ start, end }) => [start, end]);
    this.start = this.times[0] ?? 0;
    this.end = this.times.at(-1) ?? 0;
    let length = 0;
    const lengths = this.times.map((time, index) => {
      const step = time - (this.times[index - 1] ?? time);
      length += skipsIdle && index % 2 === 0 ? Math.min(step, PAUSE_MS) : step;
      return length;
    });
    this.positions = lengths.map((upTo) => upTo / (length || 1));
  }

  positionAt(time: number): number {
    return interpolate(time, this.times, this.positions);
  }

  timeAt(position: number): number {
    return interpolate(position, this.positions, this.times);
  }
}

function interpolate(value: number, from: number[], to: number[]): number {
  const after = from.findIndex((point) => point > value);
  if (after <= 0) return to.at(after) ?? 0;
  const [fromStart = 0, fromEnd = 0] = from.slice(after - 1, after + 1);
  const [toStart = 0, toEnd = 0] = to.slice(after - 1, after + 1);
  return toStart + ((value - fromStart) / (fromEnd - fromStart)) * (toEnd - toStart);
}
