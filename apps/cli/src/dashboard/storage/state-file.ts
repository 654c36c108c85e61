// dashboard.json, which keeps the dashboard's grouping and the user's drafts from one run to the next.

import { readFileSync, writeFileSync } from 'node:fs';
import type { Backend } from '@roam/dashboard/backend';
import { DEFAULT_VIEW } from '@roam/dashboard/layout';
import { draftsSchema, parseStored, viewSchema } from '@roam/dashboard/persisted-state';
import * as is from '@roam/dashboard/schema';
import type { Home } from '@roam/home/home';
import { atom } from 'nanostores';

type Drafts = Record<string, string>;

/** The two fields are checked separately, so that a damaged view does not lose the drafts. */
const fileSchema = is.object<{ view?: unknown; drafts?: unknown }>({});

function read(home: Home) {
  let stored: string | undefined;
  try {
    stored = readFileSync(home.dashboard, 'utf8');
  } catch {
    // The file does not exist until the dashboard has run once.
  }
  const { view, drafts } = parseStored(fileSchema, stored) ?? {};
  return { view: viewSchema(view) ? view : DEFAULT_VIEW, drafts: draftsSchema(drafts) ? drafts : {} };
}

/**
 * Merges this dashboard's drafts with any that another dashboard stored in the meantime. If both changed the same
 * draft, both texts are kept.
 */
function mergeDrafts(initial: Drafts, own: Drafts, stored: Drafts): Drafts {
  const mergeDraft = (key: string) => {
    const changed = new Set([stored[key], own[key]].filter((text) => text !== initial[key]));
    return changed.size > 0 ? [...changed].filter(Boolean).join('\n') : initial[key];
  };
  const texts = Object.keys({ ...stored, ...own }).map((key) => [key, mergeDraft(key)]);
  return Object.fromEntries(texts.filter(([, text]) => text));
}

/**
 * Loads the view and the drafts, and saves them when the process exits, even if it exits because its terminal hung up.
 */
export function loadPersistedState(home: Home): Pick<Backend, 'view' | 'drafts'> {
  const initial = read(home);
  const [view, drafts] = [atom(initial.view), atom(initial.drafts)];
  process.on('exit', () => {
    const state = { view: view.value, drafts: mergeDrafts(initial.drafts, drafts.value, read(home).drafts) };
    try {
      writeFileSync(home.dashboard, JSON.stringify(state), { mode: 0o600 });
    } catch {
      // A full disk must not turn a normal exit into an error.
    }
  });
  return { view, drafts };
}
