export async function stopSession({ audit }: { audit: Audit }, agent: SessionAgent, actor: Actor): Promise<void> {
  if (agent.session.isAliveOrDormant) audit.record(agent.session.id, actor, 'stopped');
  await agent.stop(actor.kind === 'agent' ? 'agent' : 'person');
}
