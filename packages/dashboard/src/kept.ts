import { DEFAULT_VIEW, GROUPINGS, type View } from './layout.ts';
import { Store } from './store.ts';

interface Kept {
  view: View;
  drafts: Record<string, string>;
}

/** Whatever cannot be read is begun afresh. */
function parse(stored: string | null | undefined): Kept {
  try {
    const { view, drafts }: Kept = JSON.parse(stored ?? '');
    const isSound =
      GROUPINGS.includes(view.grouping) &&
      [...view.collapsed, ...Object.values(drafts)].every((text) => typeof text === 'string');
    if (isSound) return { view, drafts };
  } catch {
    // As below.
  }
  return { view: DEFAULT_VIEW, drafts: {} };
}

/** What a device keeps for itself, from and to the text in which it stores that. */
export function keptStores(stored: string | null | undefined) {
  const kept = parse(stored);
  const [view, drafts] = [new Store(kept.view), new Store(kept.drafts)];
  return { view, drafts, toText: () => JSON.stringify({ view: view.value, drafts: drafts.value }) };
}
