// Formats the dialog, the shell output and the inbox that a peek shows.

import { type DiffRow, diffRows } from '@roam/dashboard/dialog-diff';
import { type Reply, receiptText, refusalText, typedTicks } from '@roam/dashboard/reply';
import type { ShellRun } from '@roam/dashboard/shell-run';
import type { Message } from '@roam/protocol/agents';
import { optionLines, pickedOptions, stepText } from '@roam/protocol/dialog-text';
import type { Dialog } from '@roam/protocol/schemas';
import { escapeHiddenCharacters } from '@roam/protocol/session-text';
import { clip } from '../../terminal/fit-text.ts';
import { type Line, type Style, toLines } from '../ui/lines.tsx';

const MAX_MESSAGES = 4;
const MAX_REASON_LINES = 2;
const MAX_OUTPUT_LINES = 500;

const DIFF_STYLES: Record<DiffRow['kind'], Style> = {
  plain: {},
  file: { bold: true },
  hunk: { color: 'cyan' },
  added: { color: 'green' },
  removed: { color: 'red' },
};

/** Indents the rest of a wrapped line, so that it cannot pass for the next option, or for a line of a diff. */
function hangingLines(text: string, indent: number, width: number, style: Style): Line[] {
  return toLines(text, width - indent, style).map((line, index) =>
    index === 0 ? line : { ...line, text: ' '.repeat(indent) + line.text },
  );
}

function textLines({ text, format }: Dialog, width: number): Line[] {
  const escaped = escapeHiddenCharacters(text);
  if (format === 'diff')
    return diffRows(escaped).flatMap((row) => hangingLines(row.text, 2, width, DIFF_STYLES[row.kind]));
  const isHeading = (line: string) => format === 'markdown' && /^#+ /.test(line);
  return escaped.split('\n').flatMap((line) => toLines(line, width, { bold: isHeading(line) }));
}

export function dialogLines(dialog: Dialog, reply: Reply, width: number): Line[] {
  const { step, tool } = dialog;
  const picked = pickedOptions(reply.type === 'answer' ? reply.choice : undefined);
  const ticked = dialog.ticked && (typedTicks(reply) ?? dialog.ticked);
  return [
    ...(step ? [{ text: stepText(step), dimColor: true }] : []),
    ...textLines(dialog, width),
    ...(tool ? [{ text: 'Its last tool call:', dimColor: true }, ...toLines(escapeHiddenCharacters(tool), width)] : []),
    ...optionLines({ ...dialog, ticked }).flatMap((line, index) =>
      picked.includes(index + 1)
        ? hangingLines(`❯ ${line}`, 5, width, { color: 'cyan', bold: true })
        : hangingLines(`  ${line}`, 5, width, { color: 'yellow' }),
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
    ...messages.slice(-MAX_MESSAGES).flatMap((message) => {
      const from = message.sender.kind === 'owner' ? '' : `${message.sender.name}: `;
      const receipt = { text: clip(`[${receiptText(message)}] ${from}${message.text}`, width), dimColor: message.done };
      const reason = refusalText(message);
      return reason ? [receipt, ...toLines(reason, width, { color: 'yellow' }).slice(0, MAX_REASON_LINES)] : receipt;
    }),
    ...(held ? toLines(held.text, width, { color: 'yellow' }) : []),
  ];
}
