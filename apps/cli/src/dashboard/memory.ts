import { readFileSync, writeFileSync } from 'node:fs';
import type { Backend } from '@roam/dashboard/backend';
import { keptAs, keptDrafts, keptView } from '@roam/dashboard/kept';
import { Store } from '@roam/dashboard/store';
import type { Home } from '@roam/home/home';

const keptParts = keptAs<{ view?: unknown; drafts?: unknown }>({}, Boolean);

/** The grouping and unsent text outlast the dashboard, even one that ends with a lost connection. */
export function remembered(home: Home): Pick<Backend, 'view' | 'drafts'> {
  let stored: string | undefined;
  try {
    stored = readFileSync(home.dashboard, 'utf8');
  } catch {
    // It is the first time.
  }
  const parts = keptParts(stored);
  const view = new Store(keptView(JSON.stringify(parts.view)));
  const drafts = new Store(keptDrafts(JSON.stringify(parts.drafts)));
  process.on('exit', () => {
    try {
      writeFileSync(home.dashboard, JSON.stringify({ view: view.value, drafts: drafts.value }), { mode: 0o600 });
    } catch {
      // A full disk is no reason to fail on the way out.
    }
  });
  return { view, drafts };
}
