import { readFileSync, writeFileSync } from 'node:fs';
import type { Backend } from '@roam/dashboard/backend';
import { DEFAULT_VIEW } from '@roam/dashboard/layout';
import { draftsSchema, parseStored, viewSchema } from '@roam/dashboard/persisted-state';
import * as is from '@roam/dashboard/schema';
import type { Home } from '@roam/home/home';
import { atom } from 'nanostores';

type Drafts = Record<string, string>;

const fileSchema = is.object<{ view?: unknown; drafts?: unknown }>({});

function read(home: Home) {
  let stored: string | undefined;
  try {
    stored = readFileSync(home.dashboard, 'utf8');
  } catch {
    // It is the first time.
  }
  const { view, drafts } = parseStored(fileSchema, stored) ?? {};
  return { view: viewSchema(view) ? view : DEFAULT_VIEW, drafts: draftsSchema(drafts) ? drafts : {} };
}

/** Another dashboard may have left text meanwhile. Where both have, both are kept. */
function merged(first: Drafts, own: Drafts, stored: Drafts): Drafts {
  const textOf = (key: string) => {
    const changed = new Set([stored[key], own[key]].filter((text) => text !== first[key]));
    return changed.size > 0 ? [...changed].filter(Boolean).join('\n') : first[key];
  };
  const texts = Object.keys({ ...stored, ...own }).map((key) => [key, textOf(key)]);
  return Object.fromEntries(texts.filter(([, text]) => text));
}

/** The grouping and unsent text outlast the dashboard, even one that ends with a lost connection. */
export function remembered(home: Home): Pick<Backend, 'view' | 'drafts'> {
  const first = read(home);
  const [view, drafts] = [atom(first.view), atom(first.drafts)];
  process.on('exit', () => {
    const kept = { view: view.value, drafts: merged(first.drafts, drafts.value, read(home).drafts) };
    try {
      writeFileSync(home.dashboard, JSON.stringify(kept), { mode: 0o600 });
    } catch {
      // A full disk is no reason to fail on the way out.
    }
  });
  return { view, drafts };
}
