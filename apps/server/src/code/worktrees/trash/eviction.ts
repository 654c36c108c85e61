// Decides which files the trash gives up when it has to make room.

import { KIB } from '@roam/protocol/limits';

/** From this size on, a file is ranked by its own size. */
const LARGE_BYTES = 256 * KIB;

/** A file, or a repository's `.git` folder, which is of no use in part. */
export interface Item {
  /** The name of its entry in the trash. */
  entry: string;
  path: string;
  bytes: number;
  files: number;
}

/**
 * The items to delete so that the rest fits the budget, the largest first. The small files under one top-level folder
 * are ranked by their total, so that a million of them go before a lone `.env` does.
 */
export function chooseEvictions(items: Item[], budgetBytes: number): Item[] {
  const groupOf = ({ entry, path }: Item) => `${entry}/${path.split('/', 1)[0]}`;
  const totals = new Map<string, number>();
  for (const item of items)
    if (item.bytes < LARGE_BYTES) totals.set(groupOf(item), (totals.get(groupOf(item)) ?? 0) + item.bytes);
  const ranked = items
    .filter(({ bytes }) => bytes > 0)
    .map((item) => ({ item, rank: item.bytes < LARGE_BYTES ? (totals.get(groupOf(item)) ?? 0) : item.bytes }))
    .sort((a, b) => b.rank - a.rank || b.item.bytes - a.item.bytes);

  let excess = items.reduce((sum, { bytes }) => sum + bytes, 0) - budgetBytes;
  const chosen: Item[] = [];
  for (const { item } of ranked) {
    if (excess <= 0) break;
    chosen.push(item);
    excess -= item.bytes;
  }
  return chosen;
}
