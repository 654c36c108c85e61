import type { Dispatch } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { matchesFilter } from '@roam/protocol/session-view';
import { useMemo } from 'react';
import { useBackend } from './backend.ts';
import { completeEntry } from './completion.ts';
import { type Catalog, parseEntry, parseRequest } from './dispatch-input.ts';
import type { Draft } from './unsent.ts';
import { useOffers, useProfiles, useRepos } from './use-catalog.ts';
import { DISPATCH_BOX, useDraft } from './use-draft.ts';

/** Where and how agents start, given the repository that the text names, if it does. */
export type Defaults = (repo: string | undefined) => Dispatch;

const NO_NAMES: Catalog = { profiles: [], repos: [], offers: [], agent: undefined };

export type EntryBox = ReturnType<typeof useEntry>;

/** The input at the foot of a dashboard: what its text means, which sessions it leaves in view, and the dispatch. */
export function useEntry(all: Session[], defaultsFor: Defaults) {
  const { live, unsent } = useBackend();
  const draft = useDraft(DISPATCH_BOX);
  const { text } = draft;
  const isTyping = text !== '';
  const [profiles, repos] = [useProfiles(isTyping), useRepos(isTyping)];

  const known = { ...NO_NAMES, profiles: profiles.data, repos: repos.data };
  const defaults = defaultsFor(parseRequest(text, known).repo);
  const { offers } = useOffers({ repo: defaults.repo, cwd: defaults.cwd }, isTyping);
  const usual = profiles.data.find(({ isDefault }) => isDefault);
  const catalog: Catalog = { ...known, offers, agent: defaults.agent ?? usual?.name };
  const entry = parseEntry(text, catalog);
  const complete = (before: string) => completeEntry(before, catalog, all);

  const isNarrowed = entry.type === 'filter' || entry.type === 'pull-request';
  // A word that is still being typed would empty the list.
  const { start, options } = complete(text);
  const search = !isNarrowed ? undefined : options.length > 0 ? text.slice(0, start) : text;
  const found = useMemo(() => {
    if (search === undefined) return undefined;
    const sought = parseEntry(search, NO_NAMES);
    return all.filter(sought.type === 'pull-request' ? sought.has : (session) => matchesFilter(session, search));
  }, [all, search]);

  /** A size among the options goes before the one that is given here. `extras` return with the text if it is refused. */
  async function dispatch(
    more: Pick<Dispatch, 'size' | 'palette'>,
    extras: Omit<Draft, 'text'> = {},
  ): Promise<Session> {
    const mayBeRepos = Array.from(text.matchAll(/(?:^|\s)@(\S+)/g), ([, name = '']) => name);
    const defaults = Object.fromEntries([
      ['', defaultsFor(undefined)],
      ...mayBeRepos.map((name) => [name, defaultsFor(name)]),
    ]);
    const files = extras.files?.length ? extras.files.map(({ id }) => id) : undefined;
    const sending = unsent.send({
      box: DISPATCH_BOX,
      label: text.trim() || 'A new agent',
      intent: { action: 'dispatch', text, defaults, more: { ...more, files } },
      draft: { text, ...extras },
    });
    draft.set('');
    const session = await sending;
    live.add(session);
    return session;
  }

  return {
    ...{ text, setText: draft.set, entry, catalog, defaults, complete, found, dispatch },
    ...{ profiles: profiles.data, repos: repos.data, usual, error: profiles.error },
  };
}
