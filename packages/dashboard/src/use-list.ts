import { useStore } from '@nanostores/react';
import type { Session } from '@roam/protocol/schemas';
import { useMemo, useRef, useState } from 'react';
import { obstacleOf } from './availability.ts';
import { useBackend } from './backend.ts';
import {
  findSwapTarget,
  GROUPINGS,
  type Grouping,
  headerOf,
  type Item,
  layOutList,
  rowsIn,
  type View,
} from './layout.ts';
import { asRemoved, isRemoved, shownState } from './row-text.ts';
import { useHasMachines } from './use-machines.ts';
import type { Notices } from './use-notice.ts';

const ONE_MACHINE_GROUPINGS: readonly Grouping[] = GROUPINGS.filter((grouping) => grouping !== 'machine');

/**
 * Keeps a removed session in the list while the user is typing a reply to it. Otherwise the peek would close, and the
 * rest of the reply would be dispatched as a new task.
 */
function useWithRemoved(all: Session[], peekedId: string | undefined): Session[] {
  const { drafts } = useBackend();
  const last = useRef<Session>(undefined);
  const session = all.find(({ id }) => id === peekedId);
  const before = last.current?.id === peekedId ? last.current : undefined;
  if (session || !before) last.current = session;
  else if (!isRemoved(before)) last.current = drafts.get()[before.id] ? asRemoved(before) : undefined;
  const removed = session ? undefined : last.current;
  return useMemo(() => (removed ? [...all, removed] : all), [all, removed]);
}

interface ListOptions {
  /** The key of the item that is selected at first. */
  initial?: string;
  /** The filter's text. A dashboard in which it can be edited beside an open peek must pass it. */
  filter?: string;
}

export type List = ReturnType<typeof useList>;

/**
 * The items in a dashboard's list, and the selection, which follows its session when the session moves. `found` holds
 * the sessions that match the filter, or is undefined if there is no filter.
 */
export function useList(
  existing: Session[],
  found: Session[] | undefined,
  { attempt, show }: Notices,
  { initial, filter }: ListOptions = {},
) {
  const { api, live, view: viewStore } = useBackend();
  const chosenView = useStore(viewStore);
  const groupings = useHasMachines() ? GROUPINGS : ONE_MACHINE_GROUPINGS;
  const view = useMemo(
    (): View => (groupings.includes(chosenView.grouping) ? chosenView : { ...chosenView, grouping: 'state' }),
    [chosenView, groupings],
  );
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const [choice, setChoice] = useState({ key: initial, index: 0 });
  const [isPeeking, setPeeking] = useState(false);
  const isPeekingNow = useRef(false);
  isPeekingNow.current = isPeeking;
  const reordering = useRef<Promise<unknown>>(Promise.resolve());

  const moves = useRef(0);
  const movesAtRender = moves.current;

  // A peeked session stays listed if it stops matching the filter, but not if the user types a filter that leaves it out.
  const [lastFilter, setLastFilter] = useState(filter);
  if (filter !== lastFilter) {
    setLastFilter(filter);
    if (found && !found.some(({ id }) => id === choice.key)) setPeeking(false);
  }

  const all = useWithRemoved(existing, isPeeking ? choice.key : undefined);

  const items = useMemo(() => {
    const peeked = all.filter((session) => isPeeking && session.id === choice.key && !found?.includes(session));
    return layOutList(found ? [...found, ...peeked] : all, view, {
      unfolded,
      showsAll: Boolean(found),
      keepVisible: choice.key,
    });
  }, [all, found, view, unfolded, isPeeking, choice.key]);
  const rows = rowsIn(items);
  const nearest = () => {
    const from = found ? 0 : choice.index;
    return rowsIn(items.slice(from))[0] ?? rows.at(-1) ?? items[0];
  };
  const chosen = items.find(({ key }) => key === choice.key);
  const selected = chosen ?? nearest();
  const index = selected ? items.indexOf(selected) : 0;
  // Close the peek if its session is gone, so that the user's typing does not continue in another session's box.
  if (isPeeking && chosen?.type !== 'row') setPeeking(false);
  if (selected && (selected.key !== choice.key || index !== choice.index)) setChoice({ key: selected.key, index });

  const select = (key: string | undefined) => {
    moves.current++;
    if (key !== undefined) setChoice({ key, index });
  };
  const setGrouping = (grouping: Grouping) => viewStore.set({ ...view, grouping });

  /** Collapses or expands a header, or shows the rows behind "N more". */
  function toggle(item: Item): void {
    const { key, isCollapsed } = headerOf(item);
    if (item.type === 'more') {
      setUnfolded([...unfolded, key]);
      return;
    }
    const others = view.collapsed.filter((other) => other !== key);
    viewStore.set({ ...view, collapsed: isCollapsed ? others : [...others, key] });
    setUnfolded(unfolded.filter((other) => other !== key));
    select(key);
  }

  function reorder(direction: 1 | -1): void {
    const other = selected?.type === 'row' && findSwapTarget(items, selected, direction)?.session;
    if (!other) return;
    const moved = selected.session;
    const obstacle = obstacleOf(moved);
    if (obstacle) {
      show({ text: `${obstacle}, so it cannot be reordered.` });
      return;
    }
    live.applyOptimistically([
      { id: moved.id, position: other.position },
      { id: other.id, position: moved.position },
    ]);
    const ids = direction > 0 ? [other.id, moved.id] : [moved.id, other.id];
    reordering.current = reordering.current.then(async () => {
      if (!(await attempt(api('POST /order', { body: { ids } })))) live.dropUnconfirmed();
    });
  }

  const rowsAfterSelection = () => [...rowsIn(items.slice(index + 1)), ...rowsIn(items.slice(0, index))];

  return {
    items,
    selected,
    index,
    grouping: view.grouping,
    /** The groupings on offer. */
    groupings,
    select,
    toggle,
    reorder,
    setGrouping,
    setPeeking,
    isPeeking: isPeeking && chosen?.type === 'row',
    /**
     * Selects a newly created session, unless a peek is open or the user has selected something else while waiting for it.
     * Their next key is then meant for that other session.
     */
    selectUnlessPeeking(key: string): void {
      if (!isPeekingNow.current && moves.current === movesAtRender) setChoice({ key, index });
    },
    session: selected?.type === 'row' ? selected.session : undefined,
    move: (steps: number) => select(items[Math.min(Math.max(index + steps, 0), items.length - 1)]?.key),
    /** Moves the selection to the next or previous session, skipping headers. */
    moveRow: (direction: 1 | -1) =>
      select((direction > 0 ? rowsIn(items.slice(index + 1))[0] : rowsIn(items.slice(0, index)).at(-1))?.key),
    /** Selects the next session that needs input. If none does, selects the next session. */
    selectNextNeedingInput: () =>
      select(
        (rowsAfterSelection().find(({ session }) => shownState(session) === 'needs-input') ?? rowsAfterSelection()[0])
          ?.key,
      ),
    /** Returns the nth session under the same header as the selection, counting from 1. */
    nthUnderHeader: (number: number) =>
      rows.filter(({ header }) => selected && header === headerOf(selected))[number - 1]?.session,
    nextGrouping: () => setGrouping(groupings[(groupings.indexOf(view.grouping) + 1) % groupings.length] ?? 'state'),
    togglePin: ({ id, pinned }: Session) =>
      attempt(api('PATCH /sessions/:id', { params: { id }, body: { pinned: !pinned } })),
  };
}
