import { notNowText, obstacleOf, obstacleToStopping } from '@roam/dashboard/availability';
import { cancelMove } from '@roam/dashboard/move-session';
import { useHasMachines } from '@roam/dashboard/use-machines';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useNavigate } from '@tanstack/react-router';
import {
  Activity,
  Archive,
  ArrowRightLeft,
  Bell,
  BellOff,
  GitCompareArrows,
  Link2,
  type LucideIcon,
  MessagesSquare,
  Pencil,
  Pin,
  PinOff,
  RotateCw,
  ScrollText,
  Square,
  SquareTerminal,
  Timer,
  Trash2,
} from 'lucide-react';
import { backend } from '../../api/backend.ts';
import { api } from '../../api/client.ts';
import { live } from '../../api/live-sessions.ts';
import { notices } from '../../ui/toasts.tsx';
import type { Command } from '../commands/commands.ts';
import { openPanel, processSidebar, type SessionDialogName } from '../commands/panels.ts';
import { focusTerminal } from '../xterm/focus.ts';
import { newTerminalSettings } from '../xterm/metrics.ts';

export interface SessionAction extends Command {
  label: string;
  Icon: LucideIcon;
  isDestructive?: boolean;
  isDisabled?: boolean;
  detail?: string;
}

/** Disables the actions if there is an obstacle. A menu gives the reason once, and a shortcut gives it in a toast. */
function unless(obstacle: string | undefined, actions: (SessionAction | false)[]): (SessionAction | false)[] {
  if (!obstacle) return actions;
  const run = () => notices.show({ text: notNowText(obstacle) });
  return actions.map((action) => action && { ...action, isDisabled: true, run });
}

export const hasChangesTab = ({ repo, worktree }: Session) => repo !== null || worktree !== null;

/** Returns the actions on a session, which its menu, the palette and the keyboard shortcuts share. */
export function useSessionActions(session: Session | undefined): SessionAction[] {
  const navigate = useNavigate();
  const hasMachines = useHasMachines();
  if (!session || backend.guest) return [];
  const { id, pinned, muted, agent, move } = session;
  const params = { id };

  async function openShell(): Promise<void> {
    const shell = await api('POST /sessions/:id/shell', { params, body: newTerminalSettings() });
    live.add(shell);
    await navigate({ to: '/s/$id', params: { id: shell.id } });
  }
  const change = (body: { pinned: boolean } | { muted: boolean }) =>
    notices.attempt(api('PATCH /sessions/:id', { params, body }).then(focusTerminal));

  const panelOpener = (name: SessionDialogName | 'share' | 'activity') => () => openPanel.set({ name, session });

  const views: (SessionAction | false)[] = [
    agent !== null && {
      label: 'Conversation',
      Icon: MessagesSquare,
      keys: ['Act+C'],
      run: () => navigate({ to: '/s/$id/conversation', params }),
    },
    hasChangesTab(session) && {
      label: 'Review changes',
      Icon: GitCompareArrows,
      keys: ['Act+M'],
      run: () => navigate({ to: '/s/$id/changes', params }),
    },
  ];
  const activity = { label: 'Activity', Icon: ScrollText, run: panelOpener('activity') };
  const remove = { label: 'Remove', Icon: Trash2, isDestructive: true, run: panelOpener('remove') };
  if (session.archivedAt) return [...views, activity, remove].filter((action) => action !== false);

  const whileHere: (SessionAction | false)[] = [
    session.processes > 0 && { label: 'Processes', Icon: Activity, run: () => processSidebar.set({ ownerId: id }) },
    {
      label: 'Open a shell here',
      Icon: SquareTerminal,
      keys: ['Ctrl+Backquote'],
      worksInTerminal: true,
      run: () => notices.attempt(openShell()),
    },
    {
      label: pinned ? 'Unpin' : 'Pin',
      Icon: pinned ? PinOff : Pin,
      keys: ['Act+P'],
      run: () => change({ pinned: !pinned }),
    },
    { label: muted ? 'Unmute' : 'Mute', Icon: muted ? Bell : BellOff, run: () => change({ muted: !muted }) },
    { label: 'Share', Icon: Link2, run: panelOpener('share') },
    activity,
    { label: 'Rename', Icon: Pencil, keys: ['Act+R'], run: panelOpener('rename') },
    session.process !== 'exited' &&
      session.schedule?.nextRunAt === null && {
        label: 'Resume the schedule',
        Icon: Timer,
        run: panelOpener('respawn'),
      },
    hasMachines && agent !== null && !move && { label: 'Move to…', Icon: ArrowRightLeft, run: panelOpener('move') },
  ];
  const [obstacle, stopObstacle] = [obstacleOf(session), obstacleToStopping(session)];
  const all: (SessionAction | false)[] = [
    ...views,
    ...unless(obstacle, whileHere),
    move !== null && { label: 'Cancel the move', Icon: ArrowRightLeft, run: () => cancelMove(api, notices, session) },
    ...unless(stopObstacle, [
      session.process === 'exited'
        ? { label: 'Respawn', Icon: RotateCw, run: panelOpener('respawn') }
        : { label: 'Stop', Icon: Square, run: panelOpener('stop') },
    ]),
    ...unless(obstacle, [{ label: 'Archive', Icon: Archive, run: panelOpener('archive') }]),
    ...unless(stopObstacle, [remove]),
  ];
  const actions = all.filter((action) => action !== false);
  const firstDisabled = actions.find(({ isDisabled }) => isDisabled);
  return actions.map((action) => (action === firstDisabled ? { ...action, detail: obstacle } : action));
}

/** Adds the session's name to each action's label, for the palette. */
export const withSessionName = (session: Session | undefined, actions: SessionAction[]): Command[] =>
  actions.map((action) => ({ ...action, label: `${action.label}: ${session && qualifiedName(session)}` }));
