// Builds the answer of `roam explain`: why a session has its state, and the signals that led to it.

import { labelsOf } from '@roam/agents/adapter-api/menu';
import { oneLine } from '@roam/agents/state/summary';
import type { Explanation } from '@roam/protocol/agents';
import { describeEnd } from '@roam/protocol/session-text';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { AgentStateTracker } from '../agents/state/tracker.ts';
import type { Directory } from './directory.ts';
import { currentState, type StateSources } from './state-facts.ts';

type Evidence = Explanation['evidence'][number];

const evidence = (source: Evidence['source'], text: string, time?: number): Evidence => ({
  source,
  text: oneLine(text),
  at: time === undefined ? null : new Date(time).toISOString(),
});

function listEvidence({ observation, signals }: AgentStateTracker): Evidence[] {
  const items = (['status', 'hook', 'title'] as const).flatMap((source) => {
    const latest = signals.latest[source];
    return latest ? [evidence(source, latest.text, latest.time)] : [];
  });
  const { box, menu } = observation?.detected ?? {};
  if (menu) items.push(evidence('screen', `a menu: ${labelsOf(menu).join(' / ')}`));
  else if (box) items.push(evidence('screen', box.draft ? 'the input box, with text in it' : 'the input box, empty'));
  else if (observation?.profile.input.prompt) items.push(evidence('screen', 'no input box'));
  if (signals.personsInput) items.push(evidence('input', 'a person typed', signals.personsInput.time));
  return items;
}

function reasonFor(sources: StateSources, agent: SessionAgent): string {
  const { session, tracker } = agent;
  const { state, reason } = currentState(sources, agent);
  if (reason) return reason;
  if (!session.isAlive) return `It ${describeEnd({ ...session.record, state })}.`;
  return tracker.observation?.detected.reason ?? 'The session is starting or stopping.';
}

export async function explainState(
  sources: StateSources & { directory: Directory },
  agent: SessionAgent,
): Promise<Explanation> {
  const { session, tracker } = agent;
  await (session.isAlive ? tracker.observe() : tracker.catchUp());
  return {
    session: sources.directory.view(session),
    reason: reasonFor(sources, agent),
    evidence: listEvidence(tracker),
    messages: sources.inbox.open(agent).map((record) => sources.inbox.toMessage(record)),
  };
}
