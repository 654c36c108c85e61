import type { Moment, Timeline } from '@roam/protocol/history';
import type { Journal } from './journal.ts';
import { droppedBytes, listParts } from './parts.ts';

/** A pause in output, or in typing, ends a burst only if it is longer than this. */
const IDLE_MS = 2000;
const TYPING_MS = 5000;
const MAX_BURSTS = 500;

/** Merges nearby times into bursts. Above `MAX_BURSTS`, it doubles the pause that separates bursts, and merges again. */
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

/** Yields the timeline at the end. Before that it yields undefined after each file, so that other requests get a turn. */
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
