// An intent is what the user asked for, as plain data. It can be stored on the device and turned into a request later.

import type { Api } from '@roam/client/api';
import { ConnectionError, type RequestOptions } from '@roam/client/transport';
import type { Dispatch } from '@roam/protocol/agents';
import { ACTION_LIFETIME_MS, ANSWER_LIFETIME_MS } from '@roam/protocol/limits';
import type { RequestOf, ResponseOf } from '@roam/protocol/operations';
import { type Catalog, parseRequest, parseSlashCommand } from './dispatch-input.ts';
import { type ChosenOptions, combineOptions } from './dispatch-options.ts';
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
  /** The options for each repository that the text might name. The key '' is used if the text names no repository. */
  defaults: Record<string, ChosenOptions>;
  terminalAndFiles: Pick<Dispatch, 'size' | 'palette' | 'files'>;
}

/**
 * A message that starts with a slash. If it names a skill, the slash may have to become the agent's own skill prefix.
 */
interface CommandIntent {
  action: 'command';
  id: string;
  cwd: string;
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
}

/** Turns an intent into a request and sends it once, without retrying. */
export async function sendIntent({ api, env }: SendContext, intent: Intent, options: RequestOptions): Promise<unknown> {
  const { signal } = options;
  if (intent.action === 'dispatch') {
    const { size = intent.terminalAndFiles.size, ...resolved } = await resolveDispatch(api, intent, signal);
    const timeZone = resolved.cron && localTimeZone();
    return api('POST /agents', { body: { env, ...intent.terminalAndFiles, ...resolved, size, timeZone }, ...options });
  }
  const params = { id: intent.id };
  if (intent.action === 'command') {
    const form = parseSlashCommand(intent.body.text, await loadOffers(api, { cwd: intent.cwd }, signal), intent.agent);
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
function loadOffers(api: Api, query: { repo?: string; cwd?: string }, signal: RequestOptions['signal']) {
  return api('GET /offers', { query, signal }).catch((error) =>
    error instanceof ConnectionError ? Promise.reject(error) : [],
  );
}

async function resolveDispatch(
  api: Api,
  { text, defaults }: DispatchIntent,
  signal: RequestOptions['signal'],
): Promise<Dispatch> {
  const [profiles, repos] = await Promise.all([
    api('GET /profiles', { query: {}, signal }),
    api('GET /repos', { signal }),
  ]);
  const names: Catalog = { profiles, repos, offers: [], agent: undefined };
  const defaultAgent = profiles.find(({ isDefault }) => isDefault)?.name;
  const { repo, cwd, agent = defaultAgent } = defaults[parseRequest(text, names).repo ?? ''] ?? {};
  const request = parseRequest(text, { ...names, agent, offers: await loadOffers(api, { repo, cwd }, signal) });
  return combineOptions(defaults[request.repo ?? ''] ?? {}, request, defaultAgent);
}
