import { countAt, type Item, rowsIn } from '@roam/dashboard/layout';
import type { List } from '@roam/dashboard/use-list';
import { Box, type DOMElement, measureElement, Text } from 'ink';
import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useSize } from './context.ts';
import { clipped } from './fit-text.ts';
import { Lines, linesOf } from './lines.tsx';
import { columnsFor, RowLine, withTilde } from './row-line.tsx';

/** Takes the height that the rest of the screen leaves, and draws only what fits. */
export function ListView({ list, now, whenEmpty }: { list: List; now: number; whenEmpty: string }) {
  const { cols } = useSize();
  const box = useRef<DOMElement>(null);
  const [height, setHeight] = useState(0);
  const top = useRef(0);
  useLayoutEffect(() => {
    if (box.current) setHeight(measureElement(box.current).height);
  });

  const { items, selected } = list;
  const lines = items.flatMap((item, index): (Item | string)[] =>
    item.type === 'header' && index > 0 ? [item.key, item] : [item],
  );
  const isCut = lines.length > height && height > 3;
  const room = height - Number(isCut);
  const at = selected ? lines.indexOf(selected) : 0;
  const margin = Number(room > 2);
  top.current = Math.max(Math.min(top.current, at - margin, lines.length - room), at + 1 - room, 0);
  const shown = lines.slice(top.current, top.current + room);
  const columns = useMemo(() => columnsFor(rowsIn(items), cols, now), [items, cols, now]);

  const count = (part: (Item | string)[]) =>
    part.filter((line) => typeof line !== 'string' && line.type === 'row').length;
  const [above, below] = [count(lines.slice(0, top.current)), count(lines.slice(top.current + room))];
  return (
    <Box ref={box} flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
      {items.length === 0 && (
        <Box paddingX={2} flexDirection="column">
          <Lines lines={linesOf(whenEmpty, cols - 4)} />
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
              <Signpost item={line} isSelected={isSelected} showsWaiting={list.grouping !== 'state'} />
            )}
          </Box>
        );
      })}
      {isCut && (
        <Text
          dimColor
        >{`   ${[above && `↑ ${above} above`, below && `↓ ${below} below`].filter(Boolean).join(' · ')}`}</Text>
      )}
    </Box>
  );
}

function Signpost(props: { item: Exclude<Item, { type: 'row' }>; isSelected: boolean; showsWaiting: boolean }) {
  const { item, isSelected, showsWaiting } = props;
  const { cols } = useSize();
  const pointer = isSelected ? '❯' : ' ';
  const color = isSelected ? 'cyan' : undefined;
  if (item.type === 'more')
    return <Text color={color} dimColor={!isSelected}>{`${pointer}    ${item.count} more`}</Text>;
  const waiting = countAt('Needs input', item.sessions);
  return (
    <Text wrap="truncate">
      <Text bold color={color ?? (waiting > 0 && !showsWaiting ? 'yellow' : undefined)}>
        {`${pointer}${item.isCollapsed ? '▸' : '▾'} ${clipped(withTilde(item.title), cols - 10)}`}
      </Text>
      <Text dimColor>{` ${item.sessions.length}`}</Text>
      {showsWaiting && waiting > 0 && <Text color="yellow">{`  ? ${waiting} to answer`}</Text>}
    </Text>
  );
}
