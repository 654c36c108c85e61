import { useBackend } from '@roam/dashboard/backend';
import { useHasMachines } from '@roam/dashboard/use-machines';
import { useOutput, useProcesses } from '@roam/dashboard/use-processes';
import { commandText, portsText, runningTime, statusText } from '@roam/protocol/process-text';
import type { Process } from '@roam/protocol/processes';
import type { Stream } from '@roam/protocol/runner';
import { useState } from 'react';
import { cell, clip } from '../../terminal/fit-text.ts';
import { type Actions, isCloseKey, type Key, runAction } from '../../terminal/keys.ts';
import { withTilde } from '../list/row-line.tsx';
import { useSize, useTty } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { type Line, toLines } from '../ui/lines.tsx';
import { missingLines, noticeLines } from '../ui/notice-lines.ts';
import { PagerView } from '../ui/pager-view.tsx';
import { ChoiceFooter, KeysFooter } from '../ui/prompt-footers.tsx';

/** The rows taken by the dashboard's heading and the footer. */
const FRAME_ROWS = 3;

const COLOURS: Partial<Record<Process['status'], string>> = { running: 'cyan', completed: 'green', killed: 'gray' };

function processRow(process: Process, isSelected: boolean, now: number, width: number, showsMachine: boolean): Line {
  const columnWidth = Math.floor(width / 5);
  const cells = [
    cell(process.name, columnWidth),
    cell(process.owner?.name ?? '', Math.min(columnWidth, 20)),
    cell(`${statusText(process)} ${portsText(process)}`, Math.min(columnWidth + 4, 24)),
    runningTime(process, now).padStart(7),
    `${showsMachine ? `${process.machine}:` : ''}${withTilde(process.cwd)}`,
  ];
  const text = clip(`${isSelected ? '❯' : ' '} ${cells.join('  ')}`, width);
  return { text, color: COLOURS[process.status] ?? 'red', bold: isSelected };
}

interface ProcessViewProps extends ViewProps {
  /** The session whose process is selected when the view opens. */
  ownerId: string | undefined;
}

export function ProcessView({ controls, notice, ownerId, onClose }: ProcessViewProps) {
  const { cols, rows } = useSize();
  const { data: all, missing, error, now } = useProcesses();
  const hasMachines = useHasMachines();
  const [chosenId, choose] = useState<string>();
  const width = cols - 2;
  const chosen = all?.find(({ id }) => id === chosenId) ?? all?.find(({ owner }) => owner?.id === ownerId) ?? all?.[0];
  // Remember the selection by id. The list is reordered as processes end, and that must not change which process Ctrl+X
  // kills.
  if (chosen && chosen.id !== chosenId) choose(chosen.id);

  if (!all || !chosen) {
    const emptyText = all ? 'No processes. Agents start them with proc_run, and you with `roam proc run`.' : 'Loading…';
    return (
      <>
        <PagerView
          lines={
            error ? noticeLines({ error }, width) : [...toLines(emptyText, width), ...missingLines(missing, width)]
          }
        />
        <KeysFooter hints={['Esc closes']} onKey={onClose} />
      </>
    );
  }
  const at = all.indexOf(chosen);
  const count = Math.max(Math.floor(rows / 4), 1);
  const top = Math.max(at + 1 - count, 0);
  const head = [
    { text: `Processes  ${at + 1} of ${all.length}`, bold: true },
    ...missingLines(missing, width),
    ...all.slice(top, top + count).map((process) => processRow(process, process === chosen, now, width, hasMachines)),
    { text: clip(`$ ${commandText(chosen)}`, width), dimColor: true },
  ];
  const move = (steps: number) => choose(all[at + steps]?.id ?? chosen.id);
  const height = rows - FRAME_ROWS - head.length - controls.noticeHeight;
  return <ProcessDetail key={chosen.id} process={chosen} {...{ head, height, move, controls, notice, onClose }} />;
}

interface ProcessDetailProps extends ViewProps {
  process: Process;
  head: Line[];
  /** The rows left for stdout and stderr. */
  height: number;
  move(steps: number): void;
}

function ProcessDetail({ process, head, height, move, controls: { notices }, notice, onClose }: ProcessDetailProps) {
  const { api } = useBackend();
  const { screen } = useTty();
  const width = useSize().cols - 2;
  const { id, name, status } = process;
  const outputs = { stdout: useOutput(id, 'stdout'), stderr: useOutput(id, 'stderr') };
  const [isKilling, setKilling] = useState(false);

  function pane(stream: Stream, rows: number): Line[] {
    const { text = '', error } = outputs[stream];
    const room = Math.max(rows - 1, 1);
    const end = text
      .trimEnd()
      .split('\n')
      .slice(-room)
      .join('\n')
      .slice(-room * width);
    const body = (error ? noticeLines({ error }, width) : toLines(end, width)).slice(-room);
    const title = clip(`── ${stream} · ${withTilde(process[`${stream}Path`])} `, width).padEnd(width, '─');
    const blank = Array.from({ length: room - body.length }, () => ({ text: '' }));
    return [{ text: title, color: stream === 'stderr' ? 'yellow' : 'gray' }, ...body, ...blank];
  }

  function copy(what: string, text = ''): void {
    screen.copy(text);
    notices.show({ text: `Copied ${what}, if this terminal lets a program do that.` });
  }

  function handle(key: Key): void {
    notices.show();
    const actions: Actions = {
      up: () => move(-1),
      down: () => move(1),
      o: () => copy('the end of stdout', outputs.stdout.text),
      e: () => copy('the end of stderr', outputs.stderr.text),
      c: () => copy('the command', commandText(process)),
      'ctrl+x': () => setKilling(status === 'running'),
      'ctrl+p': onClose,
    };
    if (isCloseKey(key)) onClose();
    else runAction(actions, key);
  }

  function kill(): void {
    setKilling(false);
    notices.attempt(api('POST /processes/:id/kill', { params: { id } }));
  }

  const hints = [
    '↑↓ choose',
    status === 'running' && 'Ctrl+X kills',
    'o, e, c copy stdout, stderr, the command',
    'Esc closes',
  ];
  return (
    <>
      <PagerView
        lines={[...head, ...pane('stdout', Math.ceil(height / 2)), ...pane('stderr', Math.floor(height / 2))]}
      />
      {notice}
      {isKilling ? (
        <ChoiceFooter
          question={`Kill “${name}”, and all that it started?`}
          choices={{ y: ['kills it', kill] }}
          onClose={() => setKilling(false)}
        />
      ) : (
        <KeysFooter hints={hints} onKey={handle} />
      )}
    </>
  );
}
