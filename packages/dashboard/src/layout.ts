// Decides which sessions a dashboard lists, under which headers, and in which order.

import { isUnreachable, LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { STATE_SECTIONS, type StateSection, sectionOf } from '@roam/protocol/session-sections';
import { presentFolder } from '@roam/protocol/session-text';
import { isOpen } from './pull-requests.ts';

export const GROUPINGS = ['state', 'directory', 'group', 'machine'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export interface View {
  grouping: Grouping;
  /** The keys of the headers that the user has collapsed. */
  collapsed: string[];
}

export const DEFAULT_VIEW: View = { grouping: 'state', collapsed: [] };

export interface Header {
  type: 'header';
  key: string;
  title: string;
  /** Every session under this header, including those that are folded or collapsed out of view. */
  sessions: Session[];
  isCollapsed: boolean;
}

export interface Row {
  type: 'row';
  /** The session's id. */
  key: string;
  header: Header;
  session: Session;
  /**
   * When grouped by group, sessions form a tree. `depth` is the row's level in it, and `parent` is its coordinator's
   * id.
   */
  depth: number;
  parent?: string;
}

interface More {
  type: 'more';
  key: string;
  header: Header;
  count: number;
}

export type Item = Header | Row | More;

export interface LayoutOptions {
  /** The keys of the headers whose "N more" row the user has expanded. */
  unfolded?: string[];
  /** Turns off folding and collapsing, so that a search shows every session that it finds. */
  showsAll?: boolean;
  /** The id of a session that is always listed, even if it would be folded or its header is collapsed. */
  keepVisible?: string;
}

/** How many finished sessions a header shows before it folds the rest. Sessions that never fold are not counted. */
const MAX_COMPLETED_ROWS = 5;

/** What these sessions do now is not known, so they go under no state's header. */
const UNREACHABLE = 'Unreachable';

const stateHeaderOf = (session: Session) => (isUnreachable(session) ? UNREACHABLE : sectionOf(session));

export const countInSection = (section: StateSection, sessions: Session[]) =>
  sessions.filter((session) => stateHeaderOf(session) === section).length;

const FOLDING_SECTIONS: StateSection[] = ['Idle', 'Completed', 'Stopped'];

const mayFold = (session: Session) =>
  FOLDING_SECTIONS.includes(sectionOf(session)) &&
  !session.pinned &&
  !session.processes &&
  !session.pullRequests.some((pull) => isOpen(pull) || pull.status === 'unknown');

const byPinAndPosition = (a: Session, b: Session) => Number(b.pinned) - Number(a.pinned) || a.position - b.position;

/** Lower ranks come first under every header: pinned sessions, then sessions that need input, then the rest. */
const sortRank = (session: Session) => Number(!session.pinned) * 2 + Number(stateHeaderOf(session) !== 'Needs input');

const byRankAndPosition = (a: Session, b: Session) => sortRank(a) - sortRank(b) || a.position - b.position;

/**
 * Picks the sessions for the grid. The result is sorted by position instead of by state, so that a tile does not move
 * while the user watches it.
 */
export function pickGridSessions(sessions: Session[], count: number): Session[] {
  const idleRank = (session: Session) => Number(stateHeaderOf(session) !== 'Working') + Number(isUnreachable(session));
  return sessions
    .toSorted((a, b) => sortRank(a) - sortRank(b) || idleRank(a) - idleRank(b) || a.position - b.position)
    .slice(0, count)
    .sort(byPinAndPosition);
}

const hasLeftRepo = ({ shell, cwd }: Session) => Boolean(shell) && !`${shell?.cwd}/`.startsWith(`${cwd}/`);

/**
 * For each grouping, the name of the header that a session goes under. All worktrees of a repository share one header,
 * on whichever machine they are. Sessions with no group get the empty name.
 */
const HEADER_NAMES: Record<Grouping, (session: Session) => string> = {
  state: stateHeaderOf,
  directory: (session) => (hasLeftRepo(session) ? null : session.repo) ?? presentFolder(session),
  group: ({ group }) => group ?? '',
  machine: ({ machine }) => machine,
};

function addTo<Key>(groups: Map<Key, Session[]>, key: Key, session: Session): void {
  const group = groups.get(key);
  if (group) group.push(session);
  else groups.set(key, [session]);
}

function buildHeaders(sessions: Session[], { grouping, collapsed }: View, showsAll: boolean): Header[] {
  const byName = new Map<string, Session[]>();
  for (const session of sessions.toSorted(byRankAndPosition)) {
    const name = HEADER_NAMES[grouping](session);
    addTo(byName, name, session);
  }
  const rank = (name: string) =>
    grouping === 'machine' ? -Number(name === LOCAL_MACHINE) : Number(name === '' || name.startsWith('/'));
  const names =
    grouping === 'state'
      ? [...STATE_SECTIONS, UNREACHABLE].filter((section) => byName.has(section))
      : [...byName.keys()].sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  return names.map((name) => {
    const key = `${grouping}:${name}`;
    const isCollapsed = !showsAll && collapsed.includes(key);
    return { type: 'header', key, title: name || 'No group', sessions: byName.get(name) ?? [], isCollapsed };
  });
}

/** Returns the rows with each session nested under its coordinator, if the coordinator is among `sessions`. */
function buildTreeRows(header: Header, sessions: Session[]): Row[] {
  const ids = new Set(sessions.map(({ id }) => id));
  const children = new Map<string | undefined, Session[]>();
  for (const session of sessions) {
    const parent = session.coordinator !== null && ids.has(session.coordinator) ? session.coordinator : undefined;
    addTo(children, parent, session);
  }
  const rowsUnder = (parent: string | undefined, depth: number): Row[] =>
    (children.get(parent) ?? []).flatMap((session) => [
      { ...makeRow(header, session), depth, parent },
      ...rowsUnder(session.id, depth + 1),
    ]);
  return rowsUnder(undefined, 0);
}

const makeRow = (header: Header, session: Session): Row => ({
  type: 'row',
  key: session.id,
  header,
  session,
  depth: 0,
});

/** Returns the old finished sessions that are hidden behind "N more". */
function findFolded(sessions: Session[], isTree: boolean, keepVisible: string | undefined): Set<Session> {
  const parents = new Set(isTree ? sessions.map(({ coordinator }) => coordinator) : []);
  const old = sessions
    .filter(mayFold)
    .sort((a, b) => Date.parse(b.changedAt) - Date.parse(a.changedAt))
    .slice(MAX_COMPLETED_ROWS)
    .filter(({ id }) => id !== keepVisible && !parents.has(id));
  // Do not fold a single row, because "1 more" would take as much room as the row itself.
  return new Set(old.length > 1 ? old : []);
}

/** Returns the list's items in display order: each header, its rows, and an "N more" item if some rows are folded. */
export function layOutList(
  sessions: Session[],
  view: View,
  { unfolded, showsAll = false, keepVisible }: LayoutOptions = {},
): Item[] {
  const isTree = view.grouping === 'group';
  return buildHeaders(sessions, view, showsAll).flatMap((header): Item[] => {
    if (header.isCollapsed)
      return [
        header,
        ...header.sessions.filter(({ id }) => id === keepVisible).map((session) => makeRow(header, session)),
      ];
    const folded =
      showsAll || unfolded?.includes(header.key) ? new Set() : findFolded(header.sessions, isTree, keepVisible);
    const shown = header.sessions.filter((session) => !folded.has(session));
    const rows = isTree ? buildTreeRows(header, shown) : shown.map((session) => makeRow(header, session));
    const more: More[] =
      folded.size > 0 ? [{ type: 'more', key: `more:${header.key}`, header, count: folded.size }] : [];
    return [header, ...rows, ...more];
  });
}

export const headerOf = (item: Item): Header => (item.type === 'header' ? item : item.header);

export const rowsIn = (items: Item[]) => items.filter((item) => item.type === 'row');

/**
 * Returns the row to swap with when the user moves `row` up or down. A row cannot leave its header or its parent, and
 * cannot pass a row of another rank.
 */
export function findSwapTarget(items: Item[], row: Row, direction: 1 | -1): Row | undefined {
  const peers = rowsIn(items).filter(
    ({ header, parent, session }) =>
      header === row.header && parent === row.parent && sortRank(session) === sortRank(row.session),
  );
  return peers[peers.indexOf(row) + direction];
}
