import type { Dispatch } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { matchesFilter } from '@roam/protocol/session-view';
import { useMemo } from 'react';
import { useBackend } from './backend.ts';
import { completeEntry } from './completion.ts';
import { type Catalog, parseEntry, parseRequest } from './entry.ts';
import { useOffers, useProfiles, useRepos } from './use-catalog.ts';
import { useDraft } from './use-draft.ts';

/** Where and how agents start, given the repository that the text names, if it does. */
export type Defaults = (repo: string | undefined) => Dispatch;

const NO_NAMES: Catalog = { profiles: [], repos: [], offers: [], agent: undefined };

export type EntryBox = ReturnType<typeof useEntry>;

/** The input at the foot of a dashboard: what its text means, which sessions it leaves in view, and the dispatch. */
export function useEntry(all: Session[], defaultsFor: Defaults) {
  const { api, live, env } = useBackend();
  const draft = useDraft('dispatch');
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

  /** The text and its options are read again with every name known, since it may have been pasted a moment ago. */
  async function readDispatch(): Promise<Dispatch> {
    const [profiles, repos] = await Promise.all([api('GET /profiles'), api('GET /repos')]);
    const names = { ...NO_NAMES, profiles, repos };
    const usualAgent = profiles.find(({ isDefault }) => isDefault)?.name;
    const { repo, cwd, agent = usualAgent } = defaultsFor(parseRequest(text, names).repo);
    const offers = await api('GET /offers', { query: { repo, cwd } }).catch(() => []);
    const request = parseRequest(text, { ...names, offers, agent });
    const chosen = defaultsFor(request.repo);
    // A model, a subagent and arguments are chosen for one agent, and mean nothing to another.
    const isOther = request.agent !== undefined && request.agent !== (chosen.agent ?? usualAgent);
    return { ...chosen, ...(isOther && { model: undefined, args: undefined, subagent: undefined }), ...request };
  }

  /** A size among the options goes before the one that is given here. */
  const dispatch = (more: Pick<Dispatch, 'size' | 'palette' | 'files'>) =>
    draft.spend(async () => {
      const { size = more.size, ...meant } = await readDispatch();
      const session = await api('POST /agents', { body: { env, ...more, ...meant, size }, isPatient: true });
      live.add(session);
      return session;
    });

  return {
    ...{ text, setText: draft.set, entry, catalog, defaults, complete, found, dispatch },
    ...{ profiles: profiles.data, repos: repos.data, usual, error: profiles.error },
  };
}
