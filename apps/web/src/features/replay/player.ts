import type { Recording, Timeline } from '@roam/protocol/history';
import type { Size } from '@roam/protocol/terminal';
import { atom, type WritableAtom } from 'nanostores';
import { PAUSE_MS } from './time-scale.ts';

export interface Screen {
  /** Draws text. If `size` is given, the screen is first cleared and resized. */
  draw(text: string, size?: Size): Promise<void>;
}

interface Playback {
  time: number;
  isPlaying: boolean;
  speed: number;
  skipsIdle: boolean;
  error?: unknown;
}

/** One tick advances the clock by at most this much, so that playback does not jump ahead after the tab was hidden. */
const MAX_TICK_MS = 250;

const nextPaint = () => new Promise(requestAnimationFrame);

/** Plays a session's recording. Only one part of the recording is in memory at a time. */
export class Player {
  readonly playback: WritableAtom<Playback>;
  private part: (Recording & { offset: number }) | undefined;
  /** How many frames of the current part have been drawn. */
  private drawn = 0;
  private isRunning = false;
  private isClosed = false;
  private readonly start: number;
  private readonly end: number;
  private readonly load: (offset: number) => Promise<Recording>;
  private readonly parts: Timeline['parts'];
  private readonly screen: Screen;

  constructor({ parts, activity }: Timeline, load: (offset: number) => Promise<Recording>, screen: Screen) {
    const start = activity[0]?.start ?? 0;
    this.playback = atom<Playback>({ time: start, isPlaying: false, speed: 1, skipsIdle: true });
    this.start = start;
    this.end = activity.at(-1)?.end ?? 0;
    this.load = load;
    this.parts = parts;
    this.screen = screen;
  }

  change(change: Partial<Playback>): void {
    const isRestart = change.isPlaying && this.playback.get().time >= this.end;
    this.playback.set({ ...this.playback.get(), error: undefined, ...change, ...(isRestart && { time: this.start }) });
    if (!this.isRunning)
      this.run().catch((error) => this.playback.set({ ...this.playback.get(), isPlaying: false, error }));
  }

  close(): void {
    this.isClosed = true;
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    try {
      let shownTime: number | undefined;
      while (!this.isClosed && (this.playback.get().isPlaying || shownTime !== this.playback.get().time)) {
        const before = performance.now();
        shownTime = this.playback.get().time;
        await this.show(shownTime);
        await nextPaint();
        if (this.playback.get().isPlaying && shownTime === this.playback.get().time)
          this.advance(Math.min(performance.now() - before, MAX_TICK_MS));
      }
    } finally {
      this.isRunning = false;
    }
  }

  private advance(elapsedMs: number): void {
    const { time, speed, skipsIdle } = this.playback.get();
    const { frames = [], next } = this.part ?? {};
    const lastOutput = frames[this.drawn - 1]?.time ?? time;
    const nextOutput = frames[this.drawn]?.time ?? this.parts.find(({ offset }) => offset === next)?.time ?? this.end;
    const played = time + elapsedMs * speed;
    const reached = Math.min(
      skipsIdle && played - lastOutput > PAUSE_MS ? Math.max(nextOutput, played) : played,
      this.end,
    );
    this.playback.set({ ...this.playback.get(), time: reached, isPlaying: reached < this.end });
  }

  private async show(time: number): Promise<void> {
    const { offset = 0 } = this.parts.findLast((part) => part.time <= time) ?? this.parts[0] ?? {};
    if (this.part?.offset !== offset) {
      this.part = { ...(await this.load(offset)), offset };
      this.drawn = 0;
    }
    const { frames } = this.part;
    const due = frames.findLastIndex((frame) => frame.time <= time) + 1;
    const pending = frames.slice(due < this.drawn ? 0 : this.drawn, due);
    // A frame with a size redraws the whole screen, so the frames before the last such frame can be skipped.
    const lastRedraw = pending.findLastIndex(({ size }) => size);
    const needed = pending.slice(Math.max(lastRedraw, 0));
    this.drawn = due;
    if (needed.length > 0 && !this.isClosed)
      await this.screen.draw(needed.map(({ text }) => text).join(''), needed[0]?.size);
  }
}
