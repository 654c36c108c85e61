import { pathToFileURL } from 'node:url';
import { oneLine } from '@roam/agents/summary';
import { requireDescriptorsFor } from '@roam/home/descriptors';
import type { FastifyBaseLogger } from 'fastify';
import { networkFailure, outboundFetch } from '../../platform/outbound/fetch.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Occupants } from '../agent-registry.ts';
import type { Occupant } from '../session-agent.ts';
import { endpointFor } from './agent-settings.ts';
import type * as Model from './model.ts';

const WORKING_INTERVAL_MS = 15_000;

/** A turn that is over in this time gets only its closing summary. */
const FIRST_MS = 3000;

const MAX_PART_LENGTH = 3000;

interface Progress {
  /** The turn, and whether it is under way or over. A line is shown only for the stage that it was written for. */
  stage: string | undefined;
  line?: string;
  askedAt: number;
  timer?: NodeJS.Timeout;
}

/** A dialog or an error is best told in the agent's own words. */
function stageOf({ observer: { view, evidence } }: Occupant): string | undefined {
  const state = view?.agent && view.verdict.state;
  return state === 'working' || state === 'completed' ? `${state} ${evidence.turn?.event}` : undefined;
}

function materialOf({ observer: { view, evidence }, task }: Occupant): string {
  const { prompt = task, tool, reply } = evidence.turn ?? {};
  const screen = view?.screen.lines.filter(Boolean).join('\n').slice(-MAX_PART_LENGTH);
  return Object.entries({ state: view?.verdict.state, prompt, tool, reply, screen })
    .flatMap(([name, text]) => (text ? [`<${name}>\n${text.slice(0, MAX_PART_LENGTH)}\n</${name}>`] : []))
    .join('\n');
}

export interface SummaryParts {
  sessions: Sessions;
  occupants: Occupants;
  settings: Settings;
  modelProgram: string;
  log: FastifyBaseLogger;
}

/** Has the configured model, if there is one, write each agent's line. */
export function writeSummaries({ sessions, occupants, settings, modelProgram, log }: SummaryParts): void {
  const progress = new WeakMap<Occupant, Progress>();

  async function ask(occupant: Occupant, own: Progress): Promise<void> {
    const { stage } = own;
    const choice = settings.config.summaries;
    if (!choice) return;
    const { provider, model } = choice;
    const material = materialOf(occupant);
    let line: string | undefined;
    try {
      const endpoint = await endpointFor(choice, occupant.session.record);
      if ('refusal' in endpoint) throw new Error(endpoint.refusal);
      // Node remembers an import that has failed.
      requireDescriptorsFor('program');
      const { writeSummary }: typeof Model = await import(pathToFileURL(modelProgram).href);
      line = oneLine(await writeSummary({ provider, model, endpoint, material, fetch: outboundFetch }));
    } catch (error) {
      log.warn({ session: occupant.session.id, cause: networkFailure(error) }, 'the summary model failed');
    }
    if (own.stage !== stage) return;
    own.line = line;
    occupants.announce(occupant);
  }

  occupants.on('seen', (occupant) => {
    if (!settings.config.summaries) return;
    const stage = stageOf(occupant);
    // A turn that ended before this server's first look was the last one's to sum up.
    const own = progress.get(occupant) ?? { stage, askedAt: 0 };
    progress.set(occupant, own);
    if (own.stage !== stage) {
      clearTimeout(own.timer);
      Object.assign(own, { stage, line: undefined, timer: undefined });
      if (stage?.startsWith('completed')) void ask(occupant, own);
    }
    if (!stage?.startsWith('working')) return;
    own.timer ??= setTimeout(
      () => {
        Object.assign(own, { timer: undefined, askedAt: Date.now() });
        void ask(occupant, own);
      },
      Math.max(own.askedAt + WORKING_INTERVAL_MS - Date.now(), FIRST_MS),
    );
  });

  sessions.extend({
    describe({ id }) {
      const occupant = occupants.get(id);
      const own = occupant && progress.get(occupant);
      return own?.line && occupant && own.stage === stageOf(occupant) ? { summary: own.line } : undefined;
    },
  });
}
