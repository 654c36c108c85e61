// If config.toml has a [summaries] section, a model writes the one-line summary of each agent.

import { pathToFileURL } from 'node:url';
import { oneLine } from '@roam/agents/state/summary';
import { requireDescriptorsFor } from '@roam/home/platform/file-descriptors';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { Logger } from '../../platform/log.ts';
import { describeNetworkError, outboundFetch } from '../../platform/outbound/fetch.ts';
import type { Settings } from '../../platform/settings.ts';
import type { AgentRegistry } from '../agent-registry.ts';
import type { SessionAgent } from '../session-agent.ts';
import { resolveEndpoint } from './agent-settings.ts';
import type * as Model from './model.ts';

const WORKING_INTERVAL_MS = 15_000;
/** A turn that ends within this time is summarized only once, at its end. */
const FIRST_SUMMARY_MS = 3000;
const MAX_PART_LENGTH = 3000;

interface SummaryState {
  /** The agent's `turnStage` at its last observation. */
  stage: string | undefined;
  requestedAt: number;
  timer?: Timer;
}

interface SummaryDeps {
  agents: AgentRegistry;
  settings: Settings;
  /** The path of the bundle that model.ts is built into. */
  modelProgram: string;
  clock: Clock;
  log: Logger;
}

/** Builds the text about an agent that is sent to the model. */
function formatMaterial({ tracker: { observation, signals }, task }: SessionAgent): string {
  const { prompt = task, tool, reply } = signals.turn ?? {};
  const screen = observation?.screen.lines.filter(Boolean).join('\n').slice(-MAX_PART_LENGTH);
  return Object.entries({ state: observation?.detected.state, prompt, tool, reply, screen })
    .flatMap(([name, text]) => (text ? [`<${name}>\n${text.slice(0, MAX_PART_LENGTH)}\n</${name}>`] : []))
    .join('\n');
}

/** Only working and completed turns are summarized. A dialog or an error is best shown in the agent's own words. */
export function writeSummaries({ agents, settings, modelProgram, clock, log }: SummaryDeps): void {
  const states = new WeakMap<SessionAgent, SummaryState>();

  async function requestSummary(agent: SessionAgent, state: SummaryState): Promise<void> {
    const { stage } = state;
    const config = settings.config.summaries;
    if (!config || !stage) return;
    const { provider, model } = config;
    const material = formatMaterial(agent);
    let text: string | undefined;
    try {
      const endpoint = await resolveEndpoint(config, agent.session.record);
      if ('refusal' in endpoint) throw new Error(endpoint.refusal);
      // Node remembers a failed import for good, so do not try one while file descriptors are short.
      requireDescriptorsFor('program');
      const { writeSummary }: typeof Model = await import(pathToFileURL(modelProgram).href);
      text = oneLine(await writeSummary({ provider, model, endpoint, material, fetch: outboundFetch }));
    } catch (error) {
      log.warn({ session: agent.session.id, cause: describeNetworkError(error) }, 'the summary model failed');
    }
    if (state.stage !== stage) return;
    agent.modelSummary = text ? { stage, text } : undefined;
    agent.publish();
  }

  agents.on('observed', (agent) => {
    if (!settings.config.summaries) return;
    const stage = agent.turnStage;
    // A turn that had completed before this server first observed the agent is not summarized again.
    const state = states.get(agent) ?? { stage, requestedAt: 0 };
    states.set(agent, state);
    if (state.stage !== stage) {
      state.timer?.cancel();
      state.timer = undefined;
      state.stage = stage;
      agent.modelSummary = undefined;
      if (stage?.startsWith('completed')) void requestSummary(agent, state);
    }
    if (!stage?.startsWith('working') || state.timer) return;
    const delayMs = Math.max(state.requestedAt + WORKING_INTERVAL_MS - clock.now(), FIRST_SUMMARY_MS);
    state.timer = clock.after(delayMs, () => {
      state.timer = undefined;
      state.requestedAt = clock.now();
      void requestSummary(agent, state);
    });
  });
}
