import { type JsonFlag, printResult } from './print.ts';

/** Prints a list as JSON if `--json` was given. Otherwise prints a table, or `emptyText` if the list is empty. */
export async function printList<Item>(
  flags: JsonFlag,
  items: Item[],
  columns: Record<string, (item: Item) => string>,
  emptyText: string,
): Promise<void> {
  const { formatTable } = await import('./table.ts');
  const rows = items.map((item) => Object.values(columns).map((cell) => cell(item)));
  printResult(flags, items, ...(rows.length > 0 ? formatTable([Object.keys(columns), ...rows]) : [emptyText]));
}
