import { readFileSync, writeFileSync } from 'node:fs';
import type { Backend } from '@roam/dashboard/backend';
import { keptStores } from '@roam/dashboard/kept';
import type { Home } from '@roam/home/home';

/** The grouping and unsent text outlast the dashboard, even one that ends with a lost connection. */
export function remembered(home: Home): Pick<Backend, 'view' | 'drafts'> {
  let stored: string | undefined;
  try {
    stored = readFileSync(home.dashboard, 'utf8');
  } catch {
    // It is the first time.
  }
  const { view, drafts, toText } = keptStores(stored);
  process.on('exit', () => {
    try {
      writeFileSync(home.dashboard, toText(), { mode: 0o600 });
    } catch {
      // A full disk is no reason to fail on the way out.
    }
  });
  return { view, drafts };
}
