import { InvalidArgumentError } from 'commander';

export const isCount = (text: string) => /^\d{1,15}$/.test(text);

export function parseCount(text: string): number {
  if (!isCount(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}
