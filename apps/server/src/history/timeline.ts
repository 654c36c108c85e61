import type { Moment, Timeline } from '@roam/protocol/history';
import type { Journal } from './journal.ts';
import { droppedBytes, listParts } from './parts.ts';

/** The shortest pauses that count: in output, and in typing. */
const IDLE_MS = 2000;
const TYPING_MS = 5000;
const MAX_BURSTS = 500;

/** Joins times into bursts. Past `MAX_BURSTS` it takes a longer pause to part two, so the list stays short. */
class Bursts {
  list: { start: number; end: number }[] = [];
  pauseMs: number;

  constructor(pauseMs: number) {
    this.pauseMs = pauseMs;
  }

  add(start: number, end = start): void {
    const last = this.list.at(-1);
    if (last && start - last.end <= this.pauseMs) last.end = Math.max(last.end, end);
    else this.list.push({ start, end });
    if (this.list.length <= MAX_BURSTS) return;
    this.pauseMs *= 2;
    for (const burst of this.list.splice(0)) this.add(burst.start, burst.end);
  }
}

/** Yields nothing between files, so that other readings get their turn, and then the timeline. */
export function* timeline(journal: Journal): Generator<Timeline | undefined> {
  const parts = listParts(journal);
  const activity = new Bursts(IDLE_MS);
  for (const { offset, time, next } of parts) {
    if (next && next.time - time <= activity.pauseMs) activity.add(time, next.time);
    else for (const record of journal.read(offset).records) activity.add(record.time);
    yield;
  }

  const oldest = parts[0]?.offset ?? 0;
  const typing = new Bursts(TYPING_MS);
  const moments: Moment[] = [];
  for (const events of journal.events()) {
    for (const event of events.filter(({ offset }) => offset >= oldest)) {
      if (event.type === 'input') typing.add(event.time);
      if (event.type === 'start') moments.push({ type: 'start', time: event.time });
      if (event.type === 'exit') moments.push({ type: 'exit', time: event.time, code: event.code });
    }
    yield;
  }
  moments.push(...typing.list.map(({ start }) => ({ type: 'input' as const, time: start })));

  yield {
    parts: parts.map(({ offset, time }) => ({ offset, time })),
    activity: activity.list,
    moments: moments.sort((a, b) => a.time - b.time),
    dropped: droppedBytes(journal, parts),
  };
}
