import { shownState, summaryText } from '@roam/dashboard/row-text';
import { useMachines } from '@roam/dashboard/use-machines';
import type { Session } from '@roam/protocol/schemas';
import { useState } from 'react';
import { recentSessions } from '../../storage/recent-sessions.ts';
import { cell } from '../../terminal/fit-text.ts';
import { keyLabel } from '../../terminal/keys.ts';
import { stateMark } from '../list/row-line.tsx';
import { type Choice, ChoiceList, useChoice } from '../ui/choice-list.tsx';
import { useKeys, useSize, useTty } from '../ui/context.ts';
import type { Command, ViewProps } from '../ui/controls.ts';
import { Hint } from '../ui/hint.tsx';
import { TextBox, useText } from '../ui/text-box.tsx';
import { matchSessions } from './match-sessions.ts';

type Result = Choice & { effect: string; session?: Session; run(): unknown };

/** Finds a session or a command by a few of its letters, or else goes on to search the sessions' output and conversations. */
export function FindView({ controls, notice, onClose, ...props }: ViewProps & { commands: Command[] }) {
  const width = useSize().cols - 2;
  const { home } = useTty();
  const [recent] = useState(() => recentSessions(home));
  const [text, setText] = useState('');
  // Keep the commands as they were on opening, so that a command cannot switch to another session meanwhile.
  const [commands] = useState(props.commands);
  const closeThen = (action: () => unknown) => () => {
    onClose();
    action();
  };

  const nameWidth = Math.min(Math.max(...controls.sessions.map(({ name }) => name.length)), Math.floor(width / 2));
  const machineWidth = Math.min(Math.max(0, ...useMachines().map(({ name }) => name.length)), Math.floor(width / 6));
  const machineCell = ({ machine }: Session) => (machineWidth > 0 ? `${cell(machine, machineWidth)}  ` : '');
  const sessions = matchSessions(controls.sessions, text, recent).map(
    (session): Result => ({
      key: session.id,
      heading: 'Sessions',
      text: `${stateMark(session)[0]} ${cell(session.name, nameWidth)}  ${machineCell(session)}${summaryText(session, Date.now())}`,
      style: {
        color: shownState(session) === 'needs-input' ? 'yellow' : undefined,
        dimColor: shownState(session) === 'unreachable',
      },
      effect: 'attaches',
      session,
      run: closeThen(() => controls.attach(session)),
    }),
  );
  const words = text.toLowerCase().split(/\s+/);
  const matching = commands
    .filter(({ label }) =>
      words.every((word) =>
        label
          .toLowerCase()
          .split(/[ “]/)
          .some((own) => own.startsWith(word)),
      ),
    )
    .map(
      ({ key, label, run }): Result => ({
        key,
        heading: 'Commands',
        text: `${cell(label, Math.min(width - 10, 50))}  ${keyLabel(key)}`,
        effect: 'runs it',
        run: closeThen(run),
      }),
    );
  const wanted = text.trim();
  const search = closeThen(() => controls.openView({ type: 'search', text: wanted }));
  const searchResult = {
    key: 'search',
    heading: 'Output',
    text: `Search all output for “${wanted}”`,
    effect: 'searches',
    run: search,
  };
  const results: Result[] = [...sessions, ...matching, ...(wanted ? [searchResult] : [])];
  const { chosen, choose, handle } = useChoice(results);
  const state = useText(text, (typed) => {
    setText(typed.replace(/[\n\t]/g, ' '));
    choose();
  });

  useKeys((key) => {
    if (key.name === 'enter') return chosen?.run();
    if (key.name === 'tab') return chosen?.session && controls.peek(chosen.session);
    if (key.name === 'ctrl+f') return wanted && search();
    if (key.name === 'escape' || key.name === 'ctrl+c') return onClose();
    return handle(key) || state.handle(key);
  });

  return (
    <>
      <ChoiceList choices={results} chosen={chosen} empty={[]} />
      {notice}
      <TextBox state={state} mark="/" placeholder="A session, a command, or text that a session printed" />
      <Hint
        parts={[
          `Enter ${chosen?.effect}`,
          chosen?.session && 'Tab peeks',
          wanted && 'Ctrl+F searches output',
          '↑↓ choose',
          'Esc closes',
        ]}
      />
    </>
  );
}
