// Formats the dialog, the shell output and the inbox that a peek shows.

import { type Reply, receiptText } from '@roam/dashboard/reply';
import type { ShellRun } from '@roam/dashboard/shell-run';
import type { Message } from '@roam/protocol/agents';
import { optionLines, pickedOptions, stepText } from '@roam/protocol/dialog-text';
import type { Dialog } from '@roam/protocol/schemas';
import { escapeHiddenCharacters } from '@roam/protocol/session-text';
import { createPatchColourer } from '../output/patch-colours.ts';
import { clip } from './fit-text.ts';
import { type Line, toLines } from './lines.tsx';

const MAX_MESSAGES = 4;
const MAX_OUTPUT_LINES = 500;

function diffLines(diff: string, width: number): Line[] {
  const pickColour = createPatchColourer();
  return diff.split('\n').flatMap((line) => {
    const color = pickColour(line);
    return toLines(line, width, color === 'bold' ? { bold: true } : { color });
  });
}

export function dialogLines(dialog: Dialog, reply: Reply, width: number): Line[] {
  const { text, format, step, tool } = dialog;
  const picked = pickedOptions(reply.type === 'answer' ? reply.choice : undefined);
  const ticked = dialog.ticked && picked.length > 0 ? picked : dialog.ticked;
  const escaped = escapeHiddenCharacters(text);
  return [
    ...(step ? [{ text: stepText(step), dimColor: true }] : []),
    ...(format === 'diff' ? diffLines(escaped, width) : toLines(escaped, width)),
    ...(tool ? [{ text: 'Its last tool call:', dimColor: true }, ...toLines(escapeHiddenCharacters(tool), width)] : []),
    ...optionLines({ ...dialog, ticked }).flatMap((line, index) =>
      picked.includes(index + 1)
        ? toLines(`❯ ${line}`, width, { color: 'cyan', bold: true })
        : toLines(`  ${line}`, width, { color: 'yellow' }),
    ),
  ];
}

export function shellLines({ line, name, output, exitCode }: ShellRun, width: number): Line[] {
  const end = exitCode === undefined ? `Running, as the session “${name}”…` : `Exit code ${exitCode ?? 'unknown'}`;
  const printed = output.trimEnd().split('\n').slice(-MAX_OUTPUT_LINES).join('\n');
  return [
    ...toLines(`$ ${line}`, width, { bold: true }),
    ...(printed ? toLines(printed, width) : []),
    ...toLines(end, width, exitCode ? { color: 'red' } : { dimColor: true }),
  ];
}

export function inboxLines(messages: Message[], width: number): Line[] {
  const held = messages.find((message) => receiptText(message) === 'held')?.held;
  const earlier = messages.length - MAX_MESSAGES;
  return [
    ...(earlier > 0 ? [{ text: `${earlier} earlier messages`, dimColor: true }] : []),
    ...messages.slice(-MAX_MESSAGES).map((message) => {
      const from = message.sender.kind === 'owner' ? '' : `${message.sender.name}: `;
      return { text: clip(`[${receiptText(message)}] ${from}${message.text}`, width), dimColor: message.done };
    }),
    ...(held ? toLines(held.text, width, { color: 'yellow' }) : []),
  ];
}
