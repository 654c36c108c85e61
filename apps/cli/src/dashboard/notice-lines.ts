import type { Notice } from '@roam/dashboard/use-notice';
import { messageOf, RoamError } from '@roam/protocol/errors';
import { type Line, linesOf } from './lines.tsx';

const MAX_DETAILS = 8;

export function noticeLines({ text, lines, error }: Notice, width: number): Line[] {
  const known = error instanceof RoamError ? error : undefined;
  const details = known?.details ?? lines ?? [];
  // The end of a rescue's account has the command that brings the work back.
  const shown = details.length > MAX_DETAILS ? [...details.slice(0, 3), '…', ...details.slice(-4)] : details;
  return [
    ...(error ? linesOf(`✗ ${messageOf(error)}`, width, { color: 'red' }) : []),
    ...(text ? linesOf(text, width) : []),
    ...shown.flatMap((line) => linesOf(`  ${line}`, width)),
    ...(known ? linesOf(known.remedy, width) : []),
  ];
}
