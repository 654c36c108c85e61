import type { Dispatch } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { useMemo } from 'react';
import { useBackend } from './backend.ts';
import { completeDispatchInput } from './completion.ts';
import { type Catalog, parseInput, parseRequest } from './dispatch-input.ts';
import { type ChosenOptions, combineOptions } from './dispatch-options.ts';
import { findWhileTyping } from './filter-input.ts';
import type { Draft } from './unsent.ts';
import { useOffers, useProfiles, useRepos } from './use-catalog.ts';
import { DISPATCH_BOX, useDraft } from './use-draft.ts';

/** Returns the options for a dispatch. `repo` is the repository that the text names, if it names one. */
export type GetDispatchDefaults = (repo: string | undefined) => ChosenOptions;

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
  const parsed = parseInput(text, catalog, all);
  const named = parsed.type === 'session' ? parsed.session : undefined;
  const complete = (before: string) => completeDispatchInput(before, catalog, all);

  const isSearch = parsed.type === 'filter' || parsed.type === 'pull-request';
  const search = isSearch ? text : undefined;
  const found = useMemo(() => {
    if (search === undefined) return named && [named];
    const query = parseInput(search, EMPTY_CATALOG);
    return query.type === 'pull-request'
      ? all.filter(query.has)
      : findWhileTyping(all, search, completeDispatchInput(search, EMPTY_CATALOG, all));
  }, [all, search, named]);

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
    /** What Enter would dispatch: the chosen options, together with whatever the text names. */
    request: combineOptions(defaults, 'request' in parsed ? parsed.request : {}, defaultProfile?.name),
    complete,
    found,
    /** The text that `found` is the result of. */
    filter: search ?? named?.name,
    dispatch,
    profiles: profiles.data,
    repos: repos.data,
    defaultProfile,
    error: profiles.error,
  };
}
