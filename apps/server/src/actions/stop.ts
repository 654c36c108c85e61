import type { Actor } from '@roam/protocol/schemas';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Audit } from '../sessions/audit.ts';

export async function stopSession({ audit }: { audit: Audit }, agent: SessionAgent, actor: Actor): Promise<void> {
  if (agent.session.isAliveOrDormant) audit.record(agent.session.id, actor, 'stopped');
  await agent.stop(actor.kind === 'agent' ? 'agent' : 'person');
}
