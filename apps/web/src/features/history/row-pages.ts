import type { Extent, HistoryRow } from '@roam/protocol/history';
import { atom } from 'nanostores';
import { api } from '../../api/client.ts';

export const PAGE_ROWS = 200;
const RETRY_MS = 1000;

/** This many pages are kept after they have left the view, so that most selections can be copied at once. */
const SPARE_PAGES = 50;

export const pageIndex = (row: number) => Math.floor(row / PAGE_ROWS);

/** The top row of what the live terminal shows. A full-screen program's screen comes after the normal screen. */
export const liveTop = (extent: Extent | undefined) => extent?.alternate ?? extent?.screen ?? 0;

interface Page {
  rows: Map<number, HistoryRow>;
  /** False if the page has rows that were still on the live screen, which may have changed since. */
  isFinal: boolean;
  isStale?: boolean;
}

export interface Loaded {
  extent?: Extent;
  pages: Map<number, Page>;
  error?: unknown;
}

/** Loads a session's history a page at a time, and keeps the pages that the view needs and the latest others. */
export class RowPages {
  readonly loaded = atom<Loaded>({ pages: new Map() });
  /** The indexes of the pages that the view needs, most urgent first. */
  private wanted: number[] = [];
  private needsExtent = true;
  private isFetching = false;
  private readonly params: { id: string };

  constructor(sessionId: string) {
    this.params = { id: sessionId };
  }

  setWantedPages(pages: number[]): void {
    this.wanted = pages;
    this.fetchAll();
  }

  /** Call this when the session has printed more output. */
  refresh(): void {
    this.needsExtent = true;
    this.fetchAll();
  }

  close(): void {
    this.wanted = [];
    this.needsExtent = false;
  }

  /** Sends one request at a time, so that dragging the scrollbar loads only the pages at its current position. */
  private async fetchAll(): Promise<void> {
    if (this.isFetching) return;
    this.isFetching = true;
    for (let isDone = false; !isDone; ) {
      try {
        isDone = !(await this.fetchOne());
      } catch (error) {
        this.loaded.set({ ...this.loaded.get(), error });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.isFetching = false;
  }

  /** Returns false if there was nothing left to fetch. */
  private async fetchOne(): Promise<boolean> {
    const { params } = this;
    const { extent, pages } = this.loaded.get();
    const index = this.wanted.find((index) => !pages.has(index) || pages.get(index)?.isStale);
    if (extent && index !== undefined) {
      const query = { from: index * PAGE_ROWS, count: PAGE_ROWS, alternate: true };
      const { rows } = await api('GET /sessions/:id/rows', { params, query });
      const page = {
        rows: new Map(rows.map((row) => [row.number, row])),
        isFinal: query.from + PAGE_ROWS <= extent.screen,
      };
      const stillWanted = [...pages].filter(([other]) => this.wanted.includes(other));
      const spare = [...pages].filter(([other, { isFinal }]) => isFinal && !this.wanted.includes(other));
      this.loaded.set({ extent, pages: new Map([...spare.slice(-SPARE_PAGES), ...stillWanted, [index, page]]) });
    } else if (this.needsExtent) {
      const fresh = await api('GET /sessions/:id/extent', { params, query: { alternate: true } });
      this.needsExtent = false;
      for (const page of pages.values()) page.isStale = !page.isFinal;
      this.loaded.set({ extent: fresh, pages });
    } else {
      return false;
    }
    return true;
  }
}
