// The bar that chooses which part of an agent's work is shown, and that leads to rewinding, forking and comparing.

import type { ReviewScope, Shown } from '@roam/dashboard/use-review-scope';
import type { Session } from '@roam/protocol/schemas';
import { promptLine, turnChangesText } from '@roam/protocol/turn-text';
import { ChevronDown, Columns2, GitFork, History, List, Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { dateText } from '../../ui/date-text.ts';
import { MenuButton, type MenuEntry } from '../../ui/menu-button.tsx';
import { useCommands } from '../commands/commands.ts';
import { CompareDialog } from './comparison.tsx';
import { ForkDialog, RewindDialog, type TurnDialog, TurnsDialog } from './turn-dialogs.tsx';

const TURNS_IN_MENU = 5;

interface ScopeBarProps {
  session: Session;
  scope: ReviewScope;
  /** The sessions that this one can be compared with. */
  others: Session[];
  onRewound(): void;
  children: ReactNode;
}

function labelOf(shown: Shown, others: Session[]): string {
  if (shown.type === 'turn') return `Turn ${shown.number}`;
  if (shown.type === 'against') return `Compared with ${others.find(({ id }) => id === shown.id)?.name}`;
  return shown.type === 'new' ? 'Since you last looked' : 'All changes';
}

export function ScopeBar({ session, scope, others, onRewound, children }: ScopeBarProps) {
  const { shown, show, turns, turn, lastLook } = scope;
  const [dialog, open] = useState<TurnDialog>();
  const mayRewind = !session.archivedAt;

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
          `${one.undone ? 'Undone' : turnChangesText(one)} · ${promptLine(one)}`,
        ),
      ),
  ];
  const offered: (MenuEntry | false)[] = [
    turns.list.length > 0 && { label: 'All turns', Icon: List, run: () => open({ name: 'turns' }) },
    { label: 'Fork', Icon: GitFork, run: () => open({ name: 'fork' }) },
    others.length > 0 && { label: 'Compare with another agent', Icon: Columns2, run: () => open({ name: 'compare' }) },
    mayRewind &&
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
  const shared = { session, onClose: () => open((latest) => (latest === dialog ? undefined : latest)) };
  return (
    <div className="changes-heading scope-bar">
      <MenuButton
        className="button"
        label={`Show: ${label}`}
        placement="bottom start"
        choices={{ label: 'Show', entries, chosenId: label }}
        actions={actions}
      >
        <History />
        <span className="truncated">{label}</span>
        <ChevronDown />
      </MenuButton>
      {turn?.undone && <span className="tag">undone</span>}
      <span className="muted truncated spacer" title={turn?.prompt ?? undefined}>
        {turn && `${dateText(turn.startedAt)} · ${promptLine(turn)}`}
        {shown.type === 'new' && lastLook && dateText(lastLook.time)}
      </span>
      {children}
      {turn?.checkpoint && (
        <div className="landing">
          {mayRewind && (
            <Button className="button" onPress={() => open({ name: 'rewind', to: turn.number })}>
              <Undo2 />
              Rewind to here
            </Button>
          )}
          <Button className="button" onPress={() => open({ name: 'fork', turn: turn.number })}>
            <GitFork />
            Fork from here
          </Button>
        </div>
      )}
      {dialog?.name === 'turns' && <TurnsDialog {...shared} scope={scope} open={open} />}
      {dialog?.name === 'rewind' && <RewindDialog {...shared} to={dialog.to} onRewound={onRewound} />}
      {dialog?.name === 'fork' && <ForkDialog {...shared} turn={dialog.turn} />}
      {dialog?.name === 'compare' && (
        <CompareDialog {...shared} others={others} onChoose={(id) => show({ type: 'against', id })} />
      )}
    </div>
  );
}
