import { InvalidArgumentError } from 'commander';

export function parseTurn(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give the number of a turn, as `roam turns` shows it.');
}
