// An intent is what the user asked for, as plain data. It can be stored on the device and turned into a request later.

import type { Api } from '@roam/client/api';
import { ConnectionError, type RequestOptions } from '@roam/client/transport';
import type { Dispatch } from '@roam/protocol/agents';
import { errorCode } from '@roam/protocol/errors';
import { ACTION_LIFETIME_MS, ANSWER_LIFETIME_MS } from '@roam/protocol/limits';
import type { RequestOf, ResponseOf } from '@roam/protocol/operations';
import type { CallerFolder } from '@roam/protocol/schemas';
import {
  type Catalog,
  isTakenName,
  machineNames,
  mentionedNames,
  parseRequest,
  parseSlashCommand,
} from './dispatch-input.ts';
import { type ChosenOptions, combineOptions, withMachine } from './dispatch-options.ts';
import { mayRunElsewhere, offersQuery, otherMachine, targetOf } from './machine-choice.ts';
import { mergeRepos } from './merge-repos.ts';
import { localTimeZone } from './schedule-text.ts';

export type LandingStep = 'commit' | 'push' | 'pull-request' | 'merge' | 'fix';
type SessionAction = 'messages' | 'proposals' | 'answer' | 'shell' | LandingStep;
type OperationOf<Action extends SessionAction> = `POST /sessions/:id/${Action}`;
type BodyOf<Action extends SessionAction> =
  RequestOf<OperationOf<Action>, 'input'> extends { body: infer Body } ? Body : never;

interface DispatchIntent {
  action: 'dispatch';
  /**
   * The text as it was typed. The names in the text are looked up only when it is sent, because the lists of agents and
   * repositories may not have loaded yet.
   */
  text: string;
  /**
   * The options for each repository that the text might name. The key '' is used if the text names no repository. A
   * client on the server's own machine gives its folder as `from.cwd`.
   */
  defaults: Record<string, ChosenOptions>;
  /** The repositories and machines that had loaded by then. */
  known?: Pick<Catalog, 'repos' | 'machines'>;
  terminalAndFiles: Pick<Dispatch, 'size' | 'palette' | 'files'>;
}

/**
 * A message that starts with a slash. If it names a skill, the slash may have to become the agent's own skill prefix.
 */
interface CommandIntent {
  action: 'command';
  id: string;
  cwd: string;
  on?: string;
  agent: string | null;
  body: BodyOf<'messages'>;
}

type SessionIntent = { [Action in SessionAction]: { action: Action; id: string; body: BodyOf<Action> } }[SessionAction];

export type Intent = DispatchIntent | CommandIntent | SessionIntent;

export type ResultOf<Action extends Intent['action']> = ResponseOf<
  Action extends SessionAction
    ? OperationOf<Action>
    : Action extends 'command'
      ? OperationOf<'messages'>
      : 'POST /agents',
  never
>;

// biome-ignore format: a short list
export const ACTIONS: Intent['action'][] = [
  'dispatch', 'command', 'messages', 'proposals', 'answer', 'shell', 'commit', 'push', 'pull-request', 'merge', 'fix',
];

export const isMessage = ({ action }: Intent) => action === 'messages' || action === 'command';

/**
 * Returns how long after being composed an intent may still take effect. Returns undefined for intents that never
 * expire, such as messages and dispatches.
 */
export function intentLifetimeMs(intent: Intent): number | undefined {
  if (intent.action === 'answer') return ANSWER_LIFETIME_MS;
  const neverExpires = isMessage(intent) || ['dispatch', 'proposals', 'fix'].includes(intent.action);
  return neverExpires ? undefined : ACTION_LIFETIME_MS;
}

export interface SendContext {
  api: Api;
  /** The environment contains secrets, so it is added when a request is sent and is never stored with the intent. */
  env?: Record<string, string>;
  /** Describes this client's folder, so that another machine can find the same repository. */
  callerFolder?(cwd?: string): Promise<CallerFolder>;
}

/** Turns an intent into a request and sends it once, without retrying. */
export async function sendIntent(context: SendContext, intent: Intent, options: RequestOptions): Promise<unknown> {
  const { api, env } = context;
  const { signal } = options;
  if (intent.action === 'dispatch') {
    const { size = intent.terminalAndFiles.size, ...resolved } = await resolveDispatch(context, intent, signal);
    const timeZone = resolved.cron && localTimeZone();
    return api('POST /agents', { body: { env, ...intent.terminalAndFiles, ...resolved, size, timeZone }, ...options });
  }
  const params = { id: intent.id };
  if (intent.action === 'command') {
    const form = parseSlashCommand(
      intent.body.text,
      await loadOffers(api, { cwd: intent.cwd, on: intent.on }, signal),
      intent.agent,
    );
    return api('POST /sessions/:id/messages', { params, body: { ...intent.body, ...form }, ...options });
  }
  const needsEnv = !['messages', 'proposals', 'answer'].includes(intent.action);
  const call = api as (name: OperationOf<SessionAction>, request: object) => Promise<unknown>;
  const body = needsEnv ? { ...intent.body, env } : intent.body;
  return call(`POST /sessions/:id/${intent.action}`, { params, body, ...options });
}

/**
 * Returns the skills and subagents in a folder, or an empty list if the folder cannot be read. A connection failure is
 * thrown instead, so that the caller retries.
 */
function loadOffers(api: Api, query: { repo?: string; cwd?: string; on?: string }, signal: RequestOptions['signal']) {
  return api('GET /offers', { query, signal }).catch((error) =>
    error instanceof ConnectionError ? Promise.reject(error) : [],
  );
}

/** A hub asks all its machines for these lists. A dispatch waits for that only if it has a name that is not known yet. */
async function loadPlaces(api: Api, intent: DispatchIntent, signal: RequestOptions['signal']): Promise<Catalog> {
  const { text, defaults, known = { repos: [], machines: [] } } = intent;
  const profiles = await api('GET /profiles', { query: {}, signal });
  const catalog: Catalog = { ...known, profiles, offers: [], agent: undefined };
  const isKnown = (name: string | undefined) =>
    !name || isTakenName(name, catalog) || machineNames(catalog).includes(name);
  if ([defaults['']?.repo, ...mentionedNames(text)].every(isKnown)) return catalog;
  const [repos, machines] = await Promise.all([
    api('GET /repos', { signal }).then(mergeRepos),
    // An older server has no such route.
    api('GET /machines', { signal }).catch((error) => (errorCode(error) === 'not-found' ? [] : Promise.reject(error))),
  ]);
  return { ...catalog, repos, machines: machines.length > 1 ? machines : [] };
}

async function resolveDispatch(
  { api, callerFolder }: SendContext,
  intent: DispatchIntent,
  signal: RequestOptions['signal'],
): Promise<Dispatch> {
  const { text, defaults } = intent;
  const places = await loadPlaces(api, intent, signal);
  const named = parseRequest(text, places);
  const place = withMachine(defaults[named.repo ?? ''] ?? {}, named.on);
  const on = otherMachine(targetOf(place, places.repos));
  const [profiles, offers] = await Promise.all([
    on ? api('GET /profiles', { query: { on }, signal }) : places.profiles,
    loadOffers(api, offersQuery(place), signal),
  ]);
  const defaultAgent = profiles.find(({ isDefault }) => isDefault)?.name;
  const request = parseRequest(text, { ...places, profiles, offers, agent: place.agent ?? defaultAgent });
  const { from, ...dispatch } = combineOptions(defaults[request.repo ?? ''] ?? {}, request, defaultAgent);
  if (!mayRunElsewhere(dispatch.on)) return { ...dispatch, cwd: dispatch.cwd ?? from?.cwd };
  return dispatch.repo || dispatch.cwd ? dispatch : { ...dispatch, from: await callerFolder?.(from?.cwd) };
}
