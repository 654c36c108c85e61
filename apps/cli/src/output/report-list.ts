import { type JsonFlag, report } from './print.ts';

/** Prints a list with `--json`, and otherwise a table of it, or `none` if it is empty. */
export async function reportList<Item>(
  flags: JsonFlag,
  items: Item[],
  columns: Record<string, (item: Item) => string>,
  none: string,
): Promise<void> {
  const { table } = await import('./table.ts');
  const rows = items.map((item) => Object.values(columns).map((cell) => cell(item)));
  report(flags, items, ...(rows.length > 0 ? table([Object.keys(columns), ...rows]) : [none]));
}
