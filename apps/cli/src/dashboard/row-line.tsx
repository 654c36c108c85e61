import { homedir } from 'node:os';
import type { Row } from '@roam/dashboard/layout';
import { dotOf, type Tone } from '@roam/dashboard/pull-requests';
import { ageText, isBetweenRuns, placeText, processText, stateLabel, summaryText } from '@roam/dashboard/row';
import type { Session, State } from '@roam/protocol/schemas';
import type { PullRequest } from '@roam/protocol/work';
import { Text } from 'ink';
import stringWidth from 'string-width';
import { cell, link } from './cells.ts';

/** Each has a shape of its own as well as a colour. */
export const STATE_MARKS: Record<State | 'sleeping', [mark: string, color?: string]> = {
  'needs-input': ['?', 'yellow'],
  working: ['✻', 'cyan'],
  running: ['▸', 'cyan'],
  waiting: ['…'],
  sleeping: ['☾'],
  idle: ['○'],
  completed: ['✓', 'green'],
  failed: ['✗', 'red'],
  stopped: ['■'],
};

export const markOf = (session: Session) =>
  STATE_MARKS[isBetweenRuns(session) ? 'sleeping' : session.state] ?? STATE_MARKS.running;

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

export type Columns = Record<'name' | 'state' | 'summary' | 'place' | 'pull' | 'process' | 'age', number>;

/** Widths with their gaps. A narrow terminal loses the state's word first, and then the place. */
export function columnsFor(rows: Row[], cols: number, now: number): Columns {
  const widest = (width: (session: Session, depth: number) => number, most: number) => {
    const needed = Math.max(0, ...rows.map(({ session, depth }) => width(session, depth)));
    return needed && Math.min(needed + 2, Math.floor(most));
  };
  const fixed = {
    name: widest(({ name, pinned }, depth) => stringWidth(name) + 2 * depth + (pinned ? 2 : 0), cols / 4),
    state: cols >= 110 ? 13 : 0,
    place: cols >= 80 ? widest((session) => withTilde(placeText(session)).length, cols / 4) : 0,
    pull: widest(({ pullRequests }) => (dotOf(pullRequests)?.label.length ?? -2) + 2, 12),
    process: cols >= 50 ? widest((session) => processText(session, now).length, 20) : 0,
    age: 4,
  };
  return { ...fixed, summary: Math.max(cols - 6 - Object.values(fixed).reduce((a, b) => a + b), 0) };
}

const column = (text: string, width: number) => (width > 2 ? `${cell(text, width - 2)}  ` : ' '.repeat(width));

interface RowLineProps {
  row: Row;
  columns: Columns;
  now: number;
  isSelected: boolean;
}

export function RowLine({ row: { session, depth }, columns, now, isSelected }: RowLineProps) {
  const { name, state, unseen, pinned, pullRequests } = session;
  const [mark, color] = markOf(session);
  const dot = dotOf(pullRequests);
  const branch = depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : '';
  const isUntold = columns.state === 0 && (state === 'failed' || state === 'stopped');
  const summary = `${isUntold ? `${stateLabel(session)}: ` : ''}${summaryText(session, now)}`;
  const pull = dot ? `${PULL_MARKS[dot.status]} ${dot.label}` : '';
  return (
    <Text>
      <Text color="cyan">{isSelected ? '❯' : ' '}</Text>
      <Text color="blueBright">{unseen ? ' •' : '  '}</Text>
      <Text color={color}>{`${mark} `}</Text>
      <Text bold={unseen || isSelected} color={isSelected ? 'cyan' : undefined}>
        {column(`${branch}${pinned ? '★ ' : ''}${name}`, columns.name)}
      </Text>
      <Text color={color}>{column(stateLabel(session), columns.state)}</Text>
      <Text dimColor={!unseen && !isSelected && state !== 'needs-input'}>{column(summary, columns.summary)}</Text>
      <Text dimColor>{column(withTilde(placeText(session)), columns.place)}</Text>
      {dot && <Text color={COLOURS[dot.tone]}>{link(dot.url, pull)}</Text>}
      <Text dimColor>
        {' '.repeat(Math.max(columns.pull - pull.length, 0))}
        {column(processText(session, now), columns.process)}
        {ageText(session, now).padStart(columns.age)}
      </Text>
    </Text>
  );
}
