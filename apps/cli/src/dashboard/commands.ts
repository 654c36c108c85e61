import type { Api } from '@roam/client/api';
import { notNowText, obstacleOf } from '@roam/dashboard/availability';
import { cancelMove } from '@roam/dashboard/move-session';
import type { List } from '@roam/dashboard/use-list';
import type { Notices } from '@roam/dashboard/use-notice';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import type { Command, View } from './ui/controls.ts';

/** A footer that takes the input box's place to ask for something. */
export type Form = { type: 'options' | 'new-session' } | { type: 'rename' | 'move'; session: Session };

interface CommandDeps {
  api: Api;
  list: List;
  hasMachines: boolean;
  notices: Notices;
  openView(view: View): void;
  openForm(form: Form): void;
  openShell(beside?: Session): unknown;
}

/** Returns the commands that can run now. Those for one session act on the selected session. */
export function listCommands({
  api,
  list,
  hasMachines,
  notices,
  openView,
  openForm,
  openShell,
}: CommandDeps): Command[] {
  const command = (key: string, label: string, run: () => unknown) => ({ key, label, run });
  const general = [
    command('alt+s', 'New shell', () => openShell()),
    command('alt+n', 'New session, with a command, folder or name', () => openForm({ type: 'new-session' })),
    command('alt+m', 'Choose the agent, model and permission mode', () => openForm({ type: 'options' })),
    command('alt+t', 'Tickets', () => openView({ type: 'tickets' })),
    command('ctrl+p', 'Background processes', () => openView({ type: 'processes' })),
    command('alt+a', 'Adopt a conversation', () => openView({ type: 'adopt' })),
    command('alt+h', 'Archived sessions', () => openView({ type: 'archive', filter: '' })),
    command('alt+o', 'Machines', () => openView({ type: 'machines' })),
    command('ctrl+s', 'Change the grouping', list.nextGrouping),
    command('?', 'Help', () => openView({ type: 'help' })),
  ];
  const { session } = list;
  if (!session) return general;
  const { id, pinned, muted } = session;
  const name = `“${qualifiedName(session)}”`;

  async function toggleMute(): Promise<void> {
    const changed = await notices.attempt(api('PATCH /sessions/:id', { params: { id }, body: { muted: !muted } }));
    if (changed) notices.show({ text: `${name} is ${changed.muted ? 'muted' : 'no longer muted'}.` });
  }

  const move = command('alt+g', `Move ${name} to another machine`, () => openForm({ type: 'move', session }));
  const cancel = command('alt+g', `Cancel the move of ${name}`, () => cancelMove(api, notices, session));
  const changes = [
    ...(hasMachines && session.agent !== null && !session.move ? [move] : []),
    command('ctrl+o', `Open a shell in the folder of ${name}`, () => openShell(session)),
    command('ctrl+r', `Rename ${name}`, () => openForm({ type: 'rename', session })),
    command('ctrl+t', `${pinned ? 'Unpin' : 'Pin'} ${name}`, () => list.togglePin(session)),
    command('alt+z', `Archive ${name}`, () => openView({ type: 'archive-question', session })),
    command('alt+q', `${muted ? 'Unmute' : 'Mute'} ${name}`, toggleMute),
  ];
  const obstacle = obstacleOf(session);
  return [
    ...general,
    command('alt+v', `View the conversation of ${name}`, () => openView({ type: 'conversation', id })),
    command('ctrl+d', `Review the changes of ${name}`, () => openView({ type: 'review', id })),
    ...(session.move ? [cancel] : []),
    ...changes.map((change) =>
      obstacle ? { ...change, run: () => notices.show({ text: notNowText(obstacle) }) } : change,
    ),
  ];
}
