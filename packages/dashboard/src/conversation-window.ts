import type { Api } from '@roam/client/api';
import type { Conversation, Entry } from '@roam/protocol/conversation';
import { MAX_ENTRIES } from '@roam/protocol/limits';
import { atom } from 'nanostores';

export interface WindowOptions {
  /** How many entries to load at first, and at least how many for each further page. */
  pageSize: number;
  /** As entries arrive, the oldest beyond this many are dropped, unless the user has asked for more. */
  keep: number;
  /** Opens at the entry with this position, and not at the end. That entry comes with its whole text. */
  around?: number;
}

interface WindowState {
  /** Undefined until the first page has arrived. */
  entries: Entry[] | undefined;
  hasEarlier: boolean;
  hasLater: boolean;
  /** Where the entries came from when they were first loaded. */
  source?: Conversation['source'];
  error?: unknown;
}

const UNDONE_TEXT = 'What you found was here, in a turn that a rewind has undone. To read it, search with context.';

/** Stands in for an undone entry that a link leads to. If the rewind is undone, the entry takes its place again. */
function withUndoneNotice(entries: Entry[], position: number): Entry[] {
  const notice: Entry = { type: 'notice', id: 'undone', time: new Date().toISOString(), text: UNDONE_TEXT, position };
  return [...entries, notice].sort((a, b) => a.position - b.position);
}

/** The part of a conversation that a page shows: a run of entries, which grows at either end and is kept up to date. */
export class ConversationWindow {
  readonly state = atom<WindowState>({ entries: undefined, hasEarlier: false, hasLater: false });

  private cursor: string | undefined;
  private lastStep: Promise<void> = Promise.resolve();
  private readonly waiting = new Map<string, Promise<void>>();
  private readonly options: WindowOptions;
  private readonly api: Api;
  private readonly params: { id: string };

  constructor(api: Api, id: string, options: WindowOptions) {
    this.api = api;
    this.params = { id };
    this.options = { ...options };
  }

  /** Loads the first page, or later what has changed. */
  readonly refresh = () =>
    this.step('refresh', () => (this.cursor ? this.update(this.state.get().hasLater ? 0 : undefined) : this.open()));

  /** Each page is as long as what is loaded already, so that going far back takes few requests. */
  readonly loadEarlier = () =>
    this.step('earlier', async () => {
      const { entries = [], hasEarlier } = this.state.get();
      if (!hasEarlier) return;
      this.options.keep = Number.POSITIVE_INFINITY;
      const page = await this.readPage({ before: entries[0]?.position, limit: this.nextPageSize });
      this.set({ entries: [...page.entries, ...entries], hasEarlier: page.hasEarlier });
    });

  readonly loadLater = () =>
    this.step('later', async () => {
      this.options.keep = Number.POSITIVE_INFINITY;
      if (this.state.get().hasLater) await this.update(this.nextPageSize);
    });

  /** Replaces a shortened tool call with the whole of it. */
  readonly loadWhole = (position: number) =>
    this.step(`whole ${position}`, async () => {
      this.set({ entries: await this.withWhole(this.state.get().entries ?? [], position) });
    });

  private get nextPageSize(): number {
    return Math.min(Math.max(this.options.pageSize, this.state.get().entries?.length ?? 0), MAX_ENTRIES);
  }

  /** Runs steps one at a time. A step that is asked for again before it has begun runs once. */
  private step(name: string, run: () => Promise<void>): Promise<void> {
    const waiting = this.waiting.get(name);
    if (waiting) return waiting;
    this.lastStep = this.lastStep.then(() => {
      this.waiting.delete(name);
      return run().catch((error) => this.set({ error }));
    });
    this.waiting.set(name, this.lastStep);
    return this.lastStep;
  }

  private set(change: Partial<WindowState>): void {
    this.state.set({ ...this.state.get(), error: undefined, ...change });
  }

  private readPage(query: { limit: number; before?: number; around?: number; whole?: boolean }) {
    return this.api('GET /sessions/:id/conversation', { params: this.params, query });
  }

  private async withWhole(entries: Entry[], position: number | undefined): Promise<Entry[]> {
    if (!entries.some((entry) => entry.position === position && entry.type === 'tool' && entry.isShortened))
      return entries;
    const [whole] = (await this.readPage({ around: position, limit: 1, whole: true })).entries;
    return entries.map((entry) => (entry.position === whole?.position ? whole : entry));
  }

  private async open(): Promise<void> {
    const { around, pageSize } = this.options;
    const page = await this.readPage({ around, limit: pageSize });
    const { hasEarlier, hasLater, source, cursor } = page;
    const entries = around && page.isAroundUndone ? withUndoneNotice(page.entries, around) : page.entries;
    this.set({ entries: await this.withWhole(entries, around), hasEarlier, hasLater, source });
    this.cursor = cursor;
  }

  /** Applies all changes, and adds up to `limit` later entries. Without a limit it goes on to the end. */
  private async update(limit: number | undefined): Promise<void> {
    for (let hasMore = true; hasMore; ) {
      const query = { cursor: this.cursor ?? '', limit };
      const update = await this.api('GET /sessions/:id/conversation/changes', { params: this.params, query });
      if (update.isReset) return this.open();
      this.cursor = update.cursor;
      hasMore = update.hasMoreChanges || (limit === undefined && update.hasLater);

      const { entries: known = [], hasEarlier, hasLater, error } = this.state.get();
      const nowHasLater = limit !== undefined && update.hasLater;
      if (update.entries.length + update.removed.length === 0 && nowHasLater === hasLater && !error) continue;
      const first = (hasEarlier && known[0]?.position) || 0;
      const byPosition = new Map([...known, ...update.entries].map((entry) => [entry.position, entry]));
      for (const position of update.removed) byPosition.delete(position);
      const all = [...byPosition.values()].filter(({ position }) => position >= first);
      // A rewind has taken away all that was loaded.
      if (all.length === 0 && hasEarlier) return this.open();
      const entries = all.sort((a, b) => a.position - b.position).slice(-this.options.keep);
      this.set({ entries, hasEarlier: hasEarlier || entries.length < all.length, hasLater: nowHasLater });
    }
  }
}
