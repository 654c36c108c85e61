import { countInSection, type Header, type Item } from '@roam/dashboard/layout';
import { stateLabel, summaryText } from '@roam/dashboard/row-text';
import type { List } from '@roam/dashboard/use-list';
import { useHasMachines } from '@roam/dashboard/use-machines';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useNavigate } from '@tanstack/react-router';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronDown, ChevronRight, Ellipsis } from 'lucide-react';
import { type MouseEvent, useCallback, useLayoutEffect, useRef } from 'react';
import { isPhone } from '../../ui/phone.ts';
import { SessionRow } from './session-row.tsx';

const ROW_HEIGHT = 40;

/** Stops a click from taking the focus away from the message box. */
const keepFocus = (event: MouseEvent) => event.preventDefault();

function screenReaderText(item: Item | undefined, now: number): string {
  if (item?.type === 'row')
    return `${qualifiedName(item.session)}, ${stateLabel(item.session)}, ${summaryText(item.session, now)}`;
  return item?.type === 'header' ? `${item.title}, ${item.sessions.length}` : `${item?.count ?? 'No'} more`;
}

/** A virtualized list, which renders only the rows that are in view. */
export function SessionList({ list, now }: { list: List; now: number }) {
  const { items, selected, index, grouping } = list;
  const hasMachines = useHasMachines();
  const scroller = useRef<HTMLDivElement>(null);
  const listRef = useRef(list);
  listRef.current = list;
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((at: number) => items[at]?.key ?? at, [items]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    scrollPaddingStart: ROW_HEIGHT,
    useFlushSync: false,
  });
  const navigate = useNavigate();
  const peek = useCallback(
    ({ id, agent }: Session) => {
      listRef.current.select(id);
      // A phone has no room for a peek, so open a page instead. The back button then returns to the list.
      if (isPhone()) navigate({ to: agent ? '/s/$id/conversation' : '/s/$id', params: { id } });
      else listRef.current.setPeeking(true);
    },
    [navigate],
  );

  // Scroll when the user moves the selection or the row, but not when the selected session only changes state.
  useLayoutEffect(() => {
    rows.scrollToIndex(index);
  }, [selected?.key, list.session?.position, list.session?.pinned, grouping, list.isPeeking]);

  return (
    <div className="session-list" ref={scroller}>
      <ul aria-label="Sessions" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index: at, key, start }) => {
          const item = items[at] as Item;
          const isSelected = item === selected;
          return (
            <li
              key={key}
              ref={rows.measureElement}
              data-index={at}
              aria-current={isSelected || undefined}
              aria-posinset={at + 1}
              aria-setsize={items.length}
              style={{ top: start }}
            >
              {item.type === 'row' ? (
                <SessionRow
                  session={item.session}
                  depth={item.depth}
                  now={now}
                  isSelected={isSelected}
                  showsGroup={grouping !== 'group'}
                  showsMachine={hasMachines && grouping !== 'machine'}
                  onPeek={peek}
                />
              ) : (
                <button
                  type="button"
                  className={item.type === 'header' ? 'list-header' : 'list-more'}
                  aria-expanded={item.type === 'header' && !item.isCollapsed}
                  onMouseDown={keepFocus}
                  onClick={() => list.toggle(item)}
                >
                  {item.type === 'header' ? (
                    <HeaderText header={item} showsWaiting={grouping !== 'state'} />
                  ) : (
                    <>
                      <Ellipsis />
                      {item.count} more
                    </>
                  )}
                </button>
              )}
            </li>
          );
        })}
      </ul>
      <p className="visually-hidden" aria-live="polite">
        {screenReaderText(selected, now)}
      </p>
    </div>
  );
}

function HeaderText({
  header: { title, sessions, isCollapsed },
  showsWaiting,
}: {
  header: Header;
  showsWaiting: boolean;
}) {
  const waiting = countInSection('Needs input', sessions);
  return (
    <>
      {isCollapsed ? <ChevronRight /> : <ChevronDown />}
      <span className="truncated">{title}</span>{' '}
      <span className={waiting > 0 && !showsWaiting ? 'count caution' : 'count'}>{sessions.length}</span>
      {showsWaiting && waiting > 0 && <span className="count caution">{waiting} to answer</span>}
    </>
  );
}
