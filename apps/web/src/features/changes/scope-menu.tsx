// The menu that chooses which part of an agent's work is shown, and that leads to its turns, forking and comparing.

import type { ReviewScope, Shown } from '@roam/dashboard/use-review-scope';
import type { Session } from '@roam/protocol/schemas';
import { promptLine, turnChangesText } from '@roam/protocol/turn-text';
import { ChevronDown, Columns2, GitFork, History, List, Redo2 } from 'lucide-react';
import { dateText } from '../../ui/date-text.ts';
import { MenuButton, type MenuEntry } from '../../ui/menu-button.tsx';
import { useCommands } from '../commands/commands.ts';
import type { TurnDialog } from './turn-dialogs.tsx';

const TURNS_IN_MENU = 5;
const PROMPT_LENGTH = 50;

interface ScopeMenuProps {
  session: Session;
  scope: ReviewScope;
  /** The sessions that this one can be compared with. */
  others: Session[];
  open(dialog: TurnDialog): void;
}

function labelOf(shown: Shown, others: Session[]): string {
  if (shown.type === 'turn') return `Turn ${shown.number}`;
  if (shown.type === 'against') return `Compared with ${others.find(({ id }) => id === shown.id)?.name}`;
  return shown.type === 'new' ? 'Since you last looked' : 'All changes';
}

export function ScopeMenu({ session, scope: { shown, show, turns, lastLook }, others, open }: ScopeMenuProps) {
  const choice = (wanted: Shown, detail?: string | null, isDisabled = false) => {
    const label = labelOf(wanted, others);
    return { id: label, label, detail, isDisabled, run: () => show(wanted) };
  };
  const entries = [
    choice({ type: 'all' }),
    choice({ type: 'new' }, lastLook ? dateText(lastLook.time) : 'This is your first look', !lastLook),
    ...turns.list
      .slice(0, TURNS_IN_MENU)
      .map((one) =>
        choice(
          { type: 'turn', number: one.number },
          `${one.undone ? 'Undone' : turnChangesText(one)} · ${promptLine(one, PROMPT_LENGTH)}`,
        ),
      ),
  ];
  const offered: (MenuEntry | false)[] = [
    turns.list.length > 0 && { label: 'All turns', Icon: List, run: () => open({ name: 'turns' }) },
    { label: 'Fork', Icon: GitFork, run: () => open({ name: 'fork' }) },
    others.length > 0 && { label: 'Compare with another agent', Icon: Columns2, run: () => open({ name: 'compare' }) },
    !session.archivedAt &&
      turns.lastRewind !== null && {
        label: 'Undo the last rewind',
        Icon: Redo2,
        run: () => open({ name: 'rewind', to: 'undo' }),
      },
  ];
  const actions = offered.filter((action) => action !== false);
  useCommands(
    actions.map(({ label, run }) => ({ label: `${label}: ${session.name}`, run })),
    1,
  );

  const label = labelOf(shown, others);
  return (
    <MenuButton
      className="button scope-menu"
      label={`Show: ${label}`}
      placement="bottom start"
      choices={{ label: 'Show', entries, chosenId: label }}
      actions={actions}
    >
      <History />
      <span className="truncated">{label}</span>
      <ChevronDown />
    </MenuButton>
  );
}
