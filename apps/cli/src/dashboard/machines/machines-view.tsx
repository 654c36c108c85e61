import { useBackend } from '@roam/dashboard/backend';
import {
  DRAIN_EFFECTS,
  drainMachine,
  hubText,
  JOIN_EFFECTS,
  LEAVING_EFFECTS,
  machineFacts,
  machineProblems,
  machineStatus,
  REMOVAL_EFFECTS,
  removeMachine,
  undoDrain,
  useMachineList,
} from '@roam/dashboard/use-machine-list';
import type { Notice } from '@roam/dashboard/use-notice';
import { useNow } from '@roam/dashboard/use-now';
import { joinCommand } from '@roam/protocol/machine-text';
import type { Machine } from '@roam/protocol/machines';
import { useState } from 'react';
import { cell, wrapText } from '../../terminal/fit-text.ts';
import { type Actions, isCloseKey, type Key, runAction } from '../../terminal/keys.ts';
import { ChoiceList, useChoice } from '../ui/choice-list.tsx';
import { useSize, useTty } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { toLines } from '../ui/lines.tsx';
import { noticeLines } from '../ui/notice-lines.ts';
import { FixedLines } from '../ui/pager-view.tsx';
import { ChoiceFooter, KeysFooter } from '../ui/prompt-footers.tsx';
import { AddMachineFooter } from './add-machine-footer.tsx';

type Question = { type: 'add' | 'leave' } | { type: 'drain' | 'remove'; name: string };

const UNREACHABLE_LINK =
  "No other machine can reach that address. `roam pair` says how to set up the server's public URL.";

function toChoices(machines: Machine[], now: number, width: number) {
  const nameWidth = Math.min(Math.max(0, ...machines.map(({ name }) => name.length)), Math.floor(width / 3));
  const indent = ' '.repeat(nameWidth + 2);
  return machines.map((machine) => ({
    key: machine.name,
    machine,
    text: `${cell(machine.name, nameWidth)}  ${machineFacts(machine)}`,
    style: { dimColor: !machine.reachable },
    below: [machineStatus(machine, now), ...machineProblems(machine)]
      .flatMap((line) => (line ? wrapText(line, width - indent.length - 2) : []))
      .map((line) => indent + line),
  }));
}

/** Lists this server and its machines, and adds, drains and removes them. */
export function MachinesView({ controls, notice, onClose }: ViewProps) {
  const { api } = useBackend();
  const { screen } = useTty();
  const { notices } = controls;
  const width = useSize().cols - 2;
  const { machines = [], hub, error, refetch } = useMachineList();
  const choices = toChoices(machines, useNow([]), width);
  const choice = useChoice(choices);
  const [question, ask] = useState<Question>();
  const machine = choice.chosen?.machine;
  const back = () => ask(undefined);

  async function run(action: Promise<Notice>, progress?: string): Promise<void> {
    back();
    notices.show({ text: progress });
    await notices.attempt(action.then(notices.show));
    await refetch();
  }

  async function makeLink(): Promise<Notice> {
    const { url, reachable } = await api('POST /join-tokens', { body: {} });
    screen.copy(joinCommand(url));
    const text = `${JOIN_EFFECTS} It is copied too, if this terminal lets a program do that.`;
    return { text, lines: [joinCommand(url), ...(reachable ? [] : [UNREACHABLE_LINK])] };
  }

  const leave = () => run(api('DELETE /hub').then(({ url }) => ({ text: `Left the hub at ${url}.` })));
  const mayDrain = machine && (machine.draining || machines.length > 1);
  const mayRemove = machine && machine.kind !== 'local';

  function handle(key: Key): unknown {
    notices.show();
    const actions: Actions = {
      a: () => ask({ type: 'add' }),
      j: () => run(makeLink()),
      d: () =>
        mayDrain && (machine.draining ? run(undoDrain(api, machine.name)) : ask({ type: 'drain', name: machine.name })),
      'ctrl+x': () => mayRemove && ask({ type: 'remove', name: machine.name }),
      l: () => hub && ask({ type: 'leave' }),
      'alt+o': onClose,
      '?': () => controls.openView({ type: 'help', section: 'Machines' }),
    };
    return runAction(actions, key) || (isCloseKey(key) ? onClose() : choice.handle(key));
  }

  function footer() {
    if (question?.type === 'add') return <AddMachineFooter notices={notices} onClose={back} />;
    if (question?.type === 'leave')
      return (
        <ChoiceFooter
          question={`Leave the hub? ${LEAVING_EFFECTS}`}
          choices={{ y: ['leaves it', leave] }}
          onClose={back}
        />
      );
    if (question?.type === 'remove') {
      const { name } = question;
      return (
        <ChoiceFooter
          question={`Remove “${name}”? ${REMOVAL_EFFECTS}`}
          choices={{ y: ['removes it', () => run(removeMachine(api, name), `Removing “${name}”…`)] }}
          onClose={back}
        />
      );
    }
    if (question?.type === 'drain') {
      const { name } = question;
      const drain = (now: boolean) => () => run(drainMachine(api, name, now), `Draining “${name}”…`);
      return (
        <ChoiceFooter
          question={`Drain “${name}”? ${DRAIN_EFFECTS}`}
          choices={{ y: ['drains it', drain(false)], i: ['also interrupts their turns', drain(true)] }}
          onClose={back}
        />
      );
    }
    const hints = [
      'a adds',
      'j join link',
      mayDrain && (machine.draining ? 'd undoes the drain' : 'd drains'),
      mayRemove && 'Ctrl+X removes',
      Boolean(hub) && 'l leaves the hub',
      'Esc closes',
    ];
    return <KeysFooter hints={hints} onKey={handle} />;
  }

  const joined = hub ? toLines([hubText(hub), hub.problem].filter(Boolean).join(' '), width) : [];
  return (
    <>
      <FixedLines lines={[{ text: 'Machines', bold: true }, ...joined, ...noticeLines({ error }, width)]} />
      <ChoiceList choices={choices} chosen={choice.chosen} empty={error ? [] : toLines('Loading…', width)} />
      {notice}
      {footer()}
    </>
  );
}
