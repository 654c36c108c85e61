import type { Dispatch } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { matchesFilter } from '@roam/protocol/session-text';
import { useMemo } from 'react';
import { useBackend } from './backend.ts';
import { completeDispatchInput } from './completion.ts';
import { type Catalog, parseInput, parseRequest } from './dispatch-input.ts';
import type { Draft } from './unsent.ts';
import { useOffers, useProfiles, useRepos } from './use-catalog.ts';
import { DISPATCH_BOX, useDraft } from './use-draft.ts';

/** Returns the options for a dispatch. `repo` is the repository that the text names, if it names one. */
export type GetDispatchDefaults = (repo: string | undefined) => Dispatch;

const EMPTY_CATALOG: Catalog = { profiles: [], repos: [], offers: [], agent: undefined };

export type DispatchInput = ReturnType<typeof useDispatchInput>;

/**
 * The state of a dashboard's dispatch input: what its text means, which sessions it filters, and how to dispatch it.
 */
export function useDispatchInput(all: Session[], defaultsFor: GetDispatchDefaults) {
  const { live, unsent } = useBackend();
  const draft = useDraft(DISPATCH_BOX);
  const { text } = draft;
  const isTyping = text !== '';
  const profiles = useProfiles(isTyping);
  const repos = useRepos(isTyping);

  const known = { ...EMPTY_CATALOG, profiles: profiles.data, repos: repos.data };
  const defaults = defaultsFor(parseRequest(text, known).repo);
  const { offers } = useOffers({ repo: defaults.repo, cwd: defaults.cwd }, isTyping);
  const defaultProfile = profiles.data.find(({ isDefault }) => isDefault);
  const catalog: Catalog = { ...known, offers, agent: defaults.agent ?? defaultProfile?.name };
  const parsed = parseInput(text, catalog);
  const complete = (before: string) => completeDispatchInput(before, catalog, all);

  const isSearch = parsed.type === 'filter' || parsed.type === 'pull-request';
  // Leave out a word that is still being completed, because half a word would match no session.
  const { start, options } = complete(text);
  const finishedText = options.length > 0 ? text.slice(0, start) : text;
  const search = isSearch ? finishedText : undefined;
  const found = useMemo(() => {
    if (search === undefined) return undefined;
    const query = parseInput(search, EMPTY_CATALOG);
    return all.filter(query.type === 'pull-request' ? query.has : (session) => matchesFilter(session, search));
  }, [all, search]);

  /**
   * Dispatches the text. A `size` in the saved options takes priority over the size in `terminal`. If the dispatch is
   * refused, `extras` are put back into the box together with the text.
   */
  async function dispatch(
    terminal: Pick<Dispatch, 'size' | 'palette'>,
    extras: Omit<Draft, 'text'> = {},
  ): Promise<Session> {
    const mentionedNames = Array.from(text.matchAll(/(?:^|\s)@(\S+)/g), ([, name = '']) => name);
    const defaults = Object.fromEntries([
      ['', defaultsFor(undefined)],
      ...mentionedNames.map((name) => [name, defaultsFor(name)]),
    ]);
    const files = extras.files?.length ? extras.files.map(({ id }) => id) : undefined;
    const sending = unsent.send({
      box: DISPATCH_BOX,
      label: text.trim() || 'A new agent',
      intent: { action: 'dispatch', text, defaults, terminalAndFiles: { ...terminal, files } },
      draft: { text, ...extras },
    });
    draft.set('');
    const session = await sending;
    live.add(session);
    return session;
  }

  return {
    text,
    setText: draft.set,
    parsed,
    catalog,
    defaults,
    complete,
    found,
    dispatch,
    profiles: profiles.data,
    repos: repos.data,
    defaultProfile,
    error: profiles.error,
  };
}
