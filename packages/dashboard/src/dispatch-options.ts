// Combines the options that the user has chosen with what the text of a dispatch names. The form and the request both
// use `combineOptions`, so what the form shows is what runs.

import type { Dispatch } from '@roam/protocol/agents';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { DispatchRequest } from './dispatch-input.ts';

/** The options that mean something to only one agent. */
type AgentOptions = Pick<Dispatch, 'model' | 'subagent' | 'args'>;

export interface ChosenOptions extends Dispatch {
  /** By the agent's name. A model, subagent or arguments outside of this belong to `agent`, or to the default agent. */
  byAgent?: Record<string, AgentOptions>;
}

/** Returns the dispatch that the options and the text make together. The text wins where both say something. */
export function combineOptions(
  { byAgent, ...options }: ChosenOptions,
  request: DispatchRequest,
  defaultAgent: string | undefined,
): Dispatch {
  const [common, loose] = splitOptions(options);
  const chosenAgent = common.agent ?? defaultAgent;
  const agent = request.agent ?? chosenAgent;
  const own = { ...byAgent?.[agent ?? ''], ...(agent === chosenAgent && loose) };
  return { ...withMachine(common, request.on), ...own, ...request, agent };
}

/** A folder that was chosen for one machine means nothing on another, unless it is within a repository. '' is the default machine. */
export function withMachine(options: Dispatch, on: string | undefined): Dispatch {
  if (on === undefined) return options;
  const isSameMachine = (on || LOCAL_MACHINE) === (options.on ?? LOCAL_MACHINE);
  return { ...options, on: on || undefined, cwd: isSameMachine || options.repo ? options.cwd : undefined };
}

/** Applies a change that the user made while the form showed `agent`, which is undefined until the agents have loaded. */
export function changeOptions(
  before: ChosenOptions,
  agent: string | undefined,
  change: Dispatch,
  defaultAgent: string | undefined,
): ChosenOptions {
  if (agent === undefined) return { ...before, ...change };
  const [common, loose] = splitOptions(before);
  const [commonChange, ownChange] = splitOptions(change);
  const chosenAgent = before.agent ?? defaultAgent ?? agent;
  const byAgent = { ...before.byAgent, [chosenAgent]: { ...before.byAgent?.[chosenAgent], ...loose } };
  return { ...common, ...commonChange, byAgent: { ...byAgent, [agent]: { ...byAgent[agent], ...ownChange } } };
}

/** Keeps a key whose value is undefined, because that is how a change clears an option. */
function splitOptions(options: Dispatch): [common: Dispatch, own: AgentOptions] {
  const { model: _model, subagent: _subagent, args: _args, ...common } = options;
  return [common, Object.fromEntries(Object.entries(options).filter(([key]) => !(key in common)))];
}
