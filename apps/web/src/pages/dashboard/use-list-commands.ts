import { headerOf } from '@roam/dashboard/layout';
import type { List } from '@roam/dashboard/use-list';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useNavigate } from '@tanstack/react-router';
import { useCommands } from '../../features/commands/commands.ts';
import { pressRemoval, REMOVAL_KEYS } from '../../features/sessions/removal-key.ts';
import { useSessionActions, withSessionName } from '../../features/sessions/session-actions.ts';
import { notices } from '../../ui/toasts.tsx';

const ROWS_PER_PAGE = 12;

export function useListCommands(list: List): void {
  const navigate = useNavigate();
  const { selected, session, isPeeking } = list;
  const header = selected && headerOf(selected);
  const open = (target?: Session) => target && navigate({ to: '/s/$id', params: { id: target.id } });
  const move = (direction: 1 | -1) => (isPeeking ? list.moveRow(direction) : list.move(direction));
  const moves = {
    ArrowUp: () => move(-1),
    ArrowDown: () => move(1),
    ...(!isPeeking && {
      PageUp: () => list.move(-ROWS_PER_PAGE),
      PageDown: () => list.move(ROWS_PER_PAGE),
      Home: () => list.move(-list.items.length),
      End: () => list.move(list.items.length),
    }),
  };
  const peekAtNext = () => {
    list.selectNextNeedingInput();
    list.setPeeking(true);
  };

  useCommands([
    ...Object.entries(moves).map(([key, run]) => ({ keys: [key], run, repeats: true })),
    isPeeking && { label: 'Close the peek', keys: ['Escape', 'Space', 'ArrowLeft'], run: () => list.setPeeking(false) },
    session && { label: `Open: ${qualifiedName(session)}`, keys: ['Enter', 'ArrowRight'], run: () => open(session) },
    session &&
      !isPeeking && { label: `Peek: ${qualifiedName(session)}`, keys: ['Space'], run: () => list.setPeeking(true) },
    selected && { keys: ['Enter', 'Space', 'ArrowRight'], run: () => list.toggle(selected) },
    header && !header.isCollapsed && { keys: ['ArrowLeft'], run: () => list.toggle(header) },
    { label: 'Peek at the next session that needs input', keys: ['Act+N'], run: peekAtNext },
    ...withSessionName(session, useSessionActions(session)),
    session && {
      label: `Move up: ${qualifiedName(session)}`,
      keys: ['Shift+ArrowUp'],
      run: () => list.reorder(-1),
      repeats: true,
    },
    session && {
      label: `Move down: ${qualifiedName(session)}`,
      keys: ['Shift+ArrowDown'],
      run: () => list.reorder(1),
      repeats: true,
    },
    { keys: [REMOVAL_KEYS], run: () => pressRemoval(selected) },
    header && { label: `Stop or delete all in “${header.title}”`, run: () => pressRemoval(header) },
    { keys: ['Act+G'], run: list.nextGrouping },
    ...list.groupings.map((grouping) => ({ label: `Group by ${grouping}`, run: () => list.setGrouping(grouping) })),
    ...Array.from({ length: 9 }, (_, at) => ({
      keys: [`Act+Shift+${at + 1}`],
      run: () => open(list.nthUnderHeader(at + 1)),
    })),
    { keys: ['Escape', 'Enter'], run: notices.show },
  ]);
}
