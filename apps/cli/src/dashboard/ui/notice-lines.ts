import type { Notice } from '@roam/dashboard/use-notice';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { missingText } from '@roam/protocol/machine-text';
import type { MissingMachine } from '@roam/protocol/machines';
import { type Line, toLines } from './lines.tsx';

const MAX_DETAILS = 8;
const MAX_MISSING_LINES = 3;

export function noticeLines({ text, lines, error }: Notice, width: number): Line[] {
  const roamError = error instanceof RoamError ? error : undefined;
  const details = roamError?.details ?? lines ?? [];
  // Cut long details in the middle, because the last lines after a rescue have the commands that restore the work.
  const shown = details.length > MAX_DETAILS ? [...details.slice(0, 3), '…', ...details.slice(-4)] : details;
  return [
    ...(error ? toLines(`✗ ${errorMessage(error)}`, width, { color: 'red' }) : []),
    ...(text ? toLines(text, width) : []),
    ...shown.flatMap((line) => toLines(`  ${line}`, width)),
    ...(roamError ? toLines(roamError.remedy, width) : []),
  ];
}

/** Says which machines a list or a search lacks. */
export const missingLines = (missing: MissingMachine[], width: number): Line[] =>
  missing.length === 0
    ? []
    : toLines(missing.map(missingText).join(' '), width, { color: 'yellow' }).slice(0, MAX_MISSING_LINES);
