// dashboard.json, which keeps the dashboard's grouping, the options for new agents, and whatever the user has not sent
// yet, from one run to the next.

import { readFileSync, writeFileSync } from 'node:fs';
import type { Backend } from '@roam/dashboard/backend';
import { DEFAULT_VIEW } from '@roam/dashboard/layout';
import { commentFields, draftsSchema, parseStored, viewSchema } from '@roam/dashboard/persisted-state';
import * as is from '@roam/dashboard/schema';
import type { Home } from '@roam/home/home';
import { PERMISSION_MODES } from '@roam/protocol/states';
import { atom } from 'nanostores';
import type { AgentChoices, Attachment, DispatchChoices, ReviewComment, Stored } from './stored.ts';

type Drafts = Record<string, string>;

const optionalString = is.optional(is.string);

const attachmentsSchema = is.array(
  is.object<Attachment>({
    key: is.string,
    box: is.string,
    name: is.string,
    path: optionalString,
    upload: optionalString,
    failure: optionalString,
  }),
);

const commentsSchema = is.array(is.object<ReviewComment>({ ...commentFields, key: is.string, session: is.string }));

const choicesSchema = is.object<DispatchChoices>({
  agent: optionalString,
  on: optionalString,
  byAgent: is.record(
    is.object<AgentChoices>({ model: optionalString, permissionMode: is.optional(is.oneOf(PERMISSION_MODES)) }),
  ),
});

/** The fields are checked separately, so that a damaged view does not lose the drafts. */
const fileSchema = is.object<Record<string, unknown>>({});

function read(home: Home) {
  let stored: string | undefined;
  try {
    stored = readFileSync(home.dashboard, 'utf8');
  } catch {
    // The file does not exist until the dashboard has run once.
  }
  const { view, drafts, attachments, comments, choices } = parseStored(fileSchema, stored) ?? {};
  return {
    view: viewSchema(view) ? view : DEFAULT_VIEW,
    drafts: draftsSchema(drafts) ? drafts : {},
    attachments: attachmentsSchema(attachments) ? attachments : [],
    comments: commentsSchema(comments) ? comments : [],
    choices: choicesSchema(choices) ? choices : { byAgent: {} },
  };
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

/** Applies what this dashboard added, changed and removed to the list that another may have stored in the meantime. */
function mergeLists<Item extends { key: string }>(initial: Item[], own: Item[], stored: Item[]): Item[] {
  const outdated = initial.filter((item) => !own.includes(item)).map(({ key }) => key);
  return [...stored.filter(({ key }) => !outdated.includes(key)), ...own.filter((item) => !initial.includes(item))];
}

const failIfUnfinished = (file: Attachment) =>
  file.upload || file.failure ? file : { ...file, failure: 'The dashboard was closed during the upload.' };

/** Loads the state, and saves it when the process exits, even if it exits because its terminal hung up. */
export function loadPersistedState(home: Home): Pick<Backend, 'view' | 'drafts'> & Stored {
  const initial = read(home);
  const [view, drafts] = [atom(initial.view), atom(initial.drafts)];
  const [attachments, comments, choices] = [atom(initial.attachments), atom(initial.comments), atom(initial.choices)];
  process.on('exit', () => {
    const stored = read(home);
    const state = {
      view: view.value,
      drafts: mergeDrafts(initial.drafts, drafts.value, stored.drafts),
      attachments: mergeLists(initial.attachments, attachments.value, stored.attachments).map(failIfUnfinished),
      comments: mergeLists(initial.comments, comments.value, stored.comments),
      choices: choices.value === initial.choices ? stored.choices : choices.value,
    };
    try {
      writeFileSync(home.dashboard, JSON.stringify(state), { mode: 0o600 });
    } catch {
      // A full disk must not turn a normal exit into an error.
    }
  });
  return { view, drafts, attachments, comments, choices };
}
