import type { Dispatch } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { useMemo } from 'react';
import { useBackend } from './backend.ts';
import { completeDispatchInput } from './completion.ts';
import { type Catalog, mentionedNames, parseInput, parseRequest } from './dispatch-input.ts';
import { type ChosenOptions, combineOptions, withMachine } from './dispatch-options.ts';
import { findWhileTyping } from './filter-input.ts';
import { offersQuery, targetOf } from './machine-choice.ts';
import type { Draft } from './unsent.ts';
import { useOffers, useProfiles, useRepos } from './use-catalog.ts';
import { DISPATCH_BOX, useDraft } from './use-draft.ts';
import { useMachines } from './use-machines.ts';

/** Returns the options for a dispatch. `repo` is the repository that the text names, if it names one. */
export type GetDispatchDefaults = (repo: string | undefined) => ChosenOptions;

const EMPTY_CATALOG: Catalog = { profiles: [], repos: [], machines: [], offers: [], agent: undefined };

export type DispatchInput = ReturnType<typeof useDispatchInput>;

/**
 * The state of a dashboard's dispatch input: what its text means, which sessions it filters, and how to dispatch it.
 */
export function useDispatchInput(all: Session[], defaultsFor: GetDispatchDefaults) {
  const { live, unsent } = useBackend();
  const draft = useDraft(DISPATCH_BOX);
  const { text } = draft;
  const isTyping = text !== '';
  const ownProfiles = useProfiles(isTyping);
  const repos = useRepos(isTyping);
  const machines = useMachines();

  const places = { ...EMPTY_CATALOG, profiles: ownProfiles.data, repos: repos.data, machines };
  const { repo, on } = parseRequest(text, places);
  const defaults = defaultsFor(repo);
  const place = withMachine(defaults, on);
  const profiles = useProfiles(isTyping, targetOf(place, repos.data));
  const { offers } = useOffers(offersQuery(place), isTyping);
  const known = { ...places, profiles: profiles.data };
  const defaultProfile = profiles.data.find(({ isDefault }) => isDefault);
  const catalog: Catalog = { ...known, offers, agent: defaults.agent ?? defaultProfile?.name };
  const parsed = parseInput(text, catalog, all);
  const complete = (before: string) => completeDispatchInput(before, catalog, all);

  const search = parsed.type === 'empty' || parsed.type === 'dispatch' ? undefined : text;
  const found = useMemo(() => {
    if (search === undefined) return undefined;
    const query = parseInput(search, EMPTY_CATALOG, all);
    if (query.type === 'session') return query.sessions;
    return query.type === 'pull-request'
      ? all.filter(query.has)
      : findWhileTyping(all, search, completeDispatchInput(search, { ...EMPTY_CATALOG, machines }, all));
  }, [all, search, machines]);

  /**
   * Dispatches the text. A `size` in the saved options takes priority over the size in `terminal`. If the dispatch is
   * refused, `extras` are put back into the box together with the text.
   */
  async function dispatch(
    terminal: Pick<Dispatch, 'size' | 'palette'>,
    extras: Omit<Draft, 'text'> = {},
  ): Promise<Session> {
    const defaults = Object.fromEntries([
      ['', defaultsFor(undefined)],
      ...mentionedNames(text).map((name) => [name, defaultsFor(name)]),
    ]);
    const files = extras.files?.length ? extras.files.map(({ id }) => id) : undefined;
    const sending = unsent.send({
      box: DISPATCH_BOX,
      label: text.trim() || 'A new agent',
      intent: {
        action: 'dispatch',
        text,
        defaults,
        known: { repos: repos.data, machines },
        terminalAndFiles: { ...terminal, files },
      },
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
    filter: search,
    dispatch,
    profiles: profiles.data,
    repos: repos.data,
    machines,
    defaultProfile,
    error: profiles.error,
  };
}
