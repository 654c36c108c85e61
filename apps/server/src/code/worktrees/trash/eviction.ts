// Decides which files the trash deletes when it has to make room.

import { KIB } from '@roam/protocol/limits';

/** A file of at least this size is ranked by its own size. Smaller files are ranked in groups. */
const LARGE_BYTES = 256 * KIB;

/** The unit of deletion: one file, or a whole `.git` folder, since part of a repository is useless. */
export interface TrashItem {
  /** The name of the trash entry that holds the item. */
  entry: string;
  path: string;
  bytes: number;
  files: number;
}

/**
 * Chooses the items to delete, largest first, so that the rest fits the budget. The small files under one top-level
 * folder are ranked by their total size, so that a million of them are deleted before a single `.env` is.
 */
export function chooseEvictions(items: TrashItem[], budgetBytes: number): TrashItem[] {
  const groupOf = ({ entry, path }: TrashItem) => `${entry}/${path.split('/', 1)[0]}`;
  const totals = new Map<string, number>();
  for (const item of items)
    if (item.bytes < LARGE_BYTES) totals.set(groupOf(item), (totals.get(groupOf(item)) ?? 0) + item.bytes);
  const ranked = items
    .filter(({ bytes }) => bytes > 0)
    .map((item) => ({ item, rank: item.bytes < LARGE_BYTES ? (totals.get(groupOf(item)) ?? 0) : item.bytes }))
    .sort((a, b) => b.rank - a.rank || b.item.bytes - a.item.bytes);

  let excess = items.reduce((sum, { bytes }) => sum + bytes, 0) - budgetBytes;
  const chosen: TrashItem[] = [];
  for (const { item } of ranked) {
    if (excess <= 0) break;
    chosen.push(item);
    excess -= item.bytes;
  }
  return chosen;
}
