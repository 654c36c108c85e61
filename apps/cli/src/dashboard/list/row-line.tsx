import { homedir } from 'node:os';
import { basename } from 'node:path';
import type { Row } from '@roam/dashboard/layout';
import { pullRequestBadge, type Tone } from '@roam/dashboard/pull-requests';
import {
  ageText,
  locationText,
  processStatusText,
  type ShownState,
  shownState,
  stateLabel,
  summaryText,
} from '@roam/dashboard/row-text';
import type { Session } from '@roam/protocol/schemas';
import { presentFolder } from '@roam/protocol/session-text';
import type { PullRequest } from '@roam/protocol/work';
import { Text } from 'ink';
import stringWidth from 'string-width';
import { cell, clipStart, hyperlink } from '../../terminal/fit-text.ts';

/** Each state has its own symbol, so that states can be told apart without colour. */
export const STATE_MARKS: Record<ShownState, [mark: string, color?: string]> = {
  'needs-input': ['?', 'yellow'],
  working: ['✻', 'cyan'],
  running: ['▸', 'cyan'],
  waiting: ['…'],
  sleeping: ['☾'],
  idle: ['○'],
  completed: ['✓', 'green'],
  failed: ['✗', 'red'],
  stopped: ['■'],
  unreachable: ['⊘', 'gray'],
};

export const stateMark = (session: Session) => STATE_MARKS[shownState(session)] ?? STATE_MARKS.running;

export const PULL_MARKS: Record<PullRequest['status'], string> = {
  failing: '▲',
  waiting: '◐',
  ready: '●',
  merged: '◆',
  draft: '○',
  closed: '×',
  unknown: '◌',
};

const COLOURS: Record<Tone, string> = { yellow: 'yellow', green: 'green', purple: 'magenta', grey: 'gray' };

export const withTilde = (path: string) =>
  path === homedir() || path.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path;

export type Columns = Record<
  'name' | 'state' | 'summary' | 'machine' | 'place' | 'pull' | 'process' | 'age',
  number
> & {
  formatPlace(session: Session): string;
};

const MIN_SUMMARY_WIDTH = 30;
const MAX_MACHINE_WIDTH = 18;

const markedName = ({ name, pinned, processes }: Session) => `${pinned ? '★ ' : ''}${processes ? '$ ' : ''}${name}`;
const fullPlace = (session: Session) => withTilde(locationText(session));
const folderName = (session: Session) => basename(withTilde(presentFolder(session))) || '/';
const shortPlace = (session: Session) => (session.repo && !session.shell ? session.repo : folderName(session));

/** Cuts a long folder at its start, because its end is what tells it from others. */
function placeText(session: Session, { formatPlace, place }: Columns): string {
  const text = formatPlace(session);
  return /^[~/]/.test(text) ? clipStart(text, place - 2) : text;
}

/**
 * Returns the width of each column, including the gap after it. If the summary would be too narrow, this drops the
 * state's label, then the branch, and then the repository or folder.
 */
export function layOutColumns(rows: Row[], cols: number, now: number, showsMachine = false): Columns {
  const widest = (width: (session: Session, depth: number) => number, maxWidth: number) => {
    const needed = Math.max(0, ...rows.map(({ session, depth }) => width(session, depth)));
    return needed && Math.min(needed + 2, Math.floor(maxWidth));
  };
  const fixed = {
    name: widest((session, depth) => stringWidth(markedName(session)) + 2 * depth, cols / 4),
    machine: showsMachine ? widest(({ machine }) => machine.length, Math.min(cols / 6, MAX_MACHINE_WIDTH)) : 0,
    pull: widest(({ pullRequests }) => (pullRequestBadge(pullRequests)?.label.length ?? -2) + 2, 12),
    process: cols >= 50 ? widest((session) => processStatusText(session, now).length, 20) : 0,
    age: 4,
  };
  const room = cols - 6 - Object.values(fixed).reduce((a, b) => a + b);
  const layout = (state: number, formatPlace: Columns['formatPlace']) => {
    const place = widest((session) => formatPlace(session).length, cols / 4);
    return { ...fixed, state, place, formatPlace, summary: Math.max(room - state - place, 0) };
  };
  const layouts = [layout(13, fullPlace), layout(0, fullPlace), layout(0, shortPlace)];
  return layouts.find(({ summary }) => summary >= MIN_SUMMARY_WIDTH) ?? layout(0, () => '');
}

const column = (text: string, width: number) => (width > 2 ? `${cell(text, width - 2)}  ` : ' '.repeat(width));

interface RowLineProps {
  row: Row;
  columns: Columns;
  now: number;
  isSelected: boolean;
}

export function RowLine({ row: { session, depth }, columns, now, isSelected }: RowLineProps) {
  const { unseen, pullRequests } = session;
  const state = shownState(session);
  const isAway = state === 'unreachable';
  const [mark, color] = stateMark(session);
  const badge = pullRequestBadge(pullRequests);
  const branch = depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : '';
  const isStateInSummary = columns.state === 0 && (state === 'failed' || state === 'stopped');
  const prefix = isStateInSummary ? stateLabel(session) : columns.place === 0 && session.shell && folderName(session);
  const summary = [prefix, summaryText(session, now)].filter(Boolean).join(': ');
  const pull = badge ? `${PULL_MARKS[badge.status]} ${badge.label}` : '';
  return (
    <Text>
      <Text color="cyan">{isSelected ? '❯' : ' '}</Text>
      <Text color="blueBright">{unseen ? ' •' : '  '}</Text>
      <Text color={color}>{`${mark} `}</Text>
      <Text
        bold={(unseen && !isAway) || isSelected}
        dimColor={isAway && !isSelected}
        color={isSelected ? 'cyan' : undefined}
      >
        {column(`${branch}${markedName(session)}`, columns.name)}
      </Text>
      <Text color={color}>{column(stateLabel(session), columns.state)}</Text>
      <Text dimColor={(!unseen || isAway) && !isSelected && state !== 'needs-input'}>
        {column(summary, columns.summary)}
      </Text>
      <Text dimColor>{column(session.machine, columns.machine)}</Text>
      <Text dimColor>{column(placeText(session, columns), columns.place)}</Text>
      {badge && <Text color={COLOURS[badge.tone]}>{hyperlink(badge.url, pull)}</Text>}
      <Text dimColor>
        {' '.repeat(Math.max(columns.pull - pull.length, 0))}
        {column(processStatusText(session, now), columns.process)}
        {ageText(session, now).padStart(columns.age)}
      </Text>
    </Text>
  );
}
