import { countInSection, type Item, rowsIn } from '@roam/dashboard/layout';
import type { List } from '@roam/dashboard/use-list';
import { useHasMachines } from '@roam/dashboard/use-machines';
import { Box, Text } from 'ink';
import { useMemo, useRef } from 'react';
import { clip } from '../../terminal/fit-text.ts';
import { useSize } from '../ui/context.ts';
import { Lines, toLines } from '../ui/lines.tsx';
import { useMeasuredHeight } from '../ui/use-measured-height.ts';
import { layOutColumns, RowLine, withTilde } from './row-line.tsx';

/** The list of sessions. It fills the height that the rest of the screen leaves, and draws only the rows that fit. */
export function ListView({ list, now, emptyText }: { list: List; now: number; emptyText: string }) {
  const { cols } = useSize();
  const [box, height] = useMeasuredHeight();
  const top = useRef(0);

  const { items, selected } = list;
  const lines = items.flatMap((item, index): (Item | string)[] =>
    item.type === 'header' && index > 0 ? [item.key, item] : [item],
  );
  const isScrolling = lines.length > height && height > 3;
  const visibleRows = height - Number(isScrolling);
  const selectedIndex = selected ? lines.indexOf(selected) : 0;
  const margin = Number(visibleRows > 2);
  // Scroll as little as possible to keep the selected line in view.
  top.current = Math.max(
    Math.min(top.current, selectedIndex - margin, lines.length - visibleRows),
    selectedIndex + 1 - visibleRows,
    0,
  );
  const shown = lines.slice(top.current, top.current + visibleRows);
  const showsMachine = useHasMachines() && list.grouping !== 'machine';
  const columns = useMemo(
    () => layOutColumns(rowsIn(items), cols, now, showsMachine),
    [items, cols, now, showsMachine],
  );

  const countRows = (part: (Item | string)[]) =>
    part.filter((line) => typeof line !== 'string' && line.type === 'row').length;
  const [above, below] = [countRows(lines.slice(0, top.current)), countRows(lines.slice(top.current + visibleRows))];
  return (
    <Box ref={box} flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
      {items.length === 0 && (
        <Box paddingX={2} flexDirection="column">
          <Lines lines={toLines(emptyText, cols - 4)} />
        </Box>
      )}
      {shown.map((line) => {
        if (typeof line === 'string') return <Box key={`gap ${line}`} height={1} flexShrink={0} />;
        const isSelected = line === selected;
        return (
          <Box key={line.key} height={1} flexShrink={0}>
            {line.type === 'row' ? (
              <RowLine row={line} columns={columns} now={now} isSelected={isSelected} />
            ) : (
              <HeaderOrMoreLine item={line} isSelected={isSelected} showsWaiting={list.grouping !== 'state'} />
            )}
          </Box>
        );
      })}
      {isScrolling && (
        <Text
          dimColor
        >{`   ${[above && `↑ ${above} above`, below && `↓ ${below} below`].filter(Boolean).join(' · ')}`}</Text>
      )}
    </Box>
  );
}

function HeaderOrMoreLine(props: { item: Exclude<Item, { type: 'row' }>; isSelected: boolean; showsWaiting: boolean }) {
  const { item, isSelected, showsWaiting } = props;
  const { cols } = useSize();
  const pointer = isSelected ? '❯' : ' ';
  const color = isSelected ? 'cyan' : undefined;
  if (item.type === 'more')
    return <Text color={color} dimColor={!isSelected}>{`${pointer}    ${item.count} more`}</Text>;
  const waiting = countInSection('Needs input', item.sessions);
  return (
    <Text wrap="truncate">
      <Text bold color={color ?? (waiting > 0 && !showsWaiting ? 'yellow' : undefined)}>
        {`${pointer}${item.isCollapsed ? '▸' : '▾'} ${clip(withTilde(item.title), cols - 10)}`}
      </Text>
      <Text dimColor>{` ${item.sessions.length}`}</Text>
      {showsWaiting && waiting > 0 && <Text color="yellow">{`  ? ${waiting} to answer`}</Text>}
    </Text>
  );
}
