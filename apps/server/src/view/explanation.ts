// Builds the answer of `roam explain`: why a session has its state, and the signals that led to it.

import { oneLine } from '@roam/agents/summary';
import type { Explanation } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { AgentStateTracker } from '../agents/state/tracker.ts';
import type { Directory } from './directory.ts';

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
  if (menu) items.push(evidence('screen', `a menu: ${menu.options.join(' / ')}`));
  else if (box) items.push(evidence('screen', box.draft ? 'the input box, with text in it' : 'the input box, empty'));
  else if (observation?.profile.input.prompt) items.push(evidence('screen', 'no input box'));
  if (signals.personsInput) items.push(evidence('input', 'a person typed', signals.personsInput.time));
  return items;
}

function reasonFor(view: Session, { session, tracker }: SessionAgent): string {
  if (!session.isAlive) return `It ${describeEnd(view)}.`;
  if (view.resetsAt) return `${view.agent} has reached a usage limit, which resets at ${view.resetsAt}.`;
  return tracker.observation?.detected.reason ?? 'It is starting or stopping.';
}

export async function explainState(
  { directory, inbox }: { directory: Directory; inbox: Inbox },
  agent: SessionAgent,
): Promise<Explanation> {
  const { session, tracker } = agent;
  await (session.isAlive ? tracker.observe() : tracker.catchUp());
  const view = directory.view(session);
  return {
    session: view,
    reason: reasonFor(view, agent),
    evidence: listEvidence(tracker),
    messages: inbox.list(agent).filter(({ done }) => !done),
  };
}
