// An agent CLI that saves its conversations in a database may keep its credentials there too. So a backup holds what the
// CLI's own command exports of each agent's conversation and of its subagents, and a restore has the CLI import that.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { conversationIdsOf, type StoredAgent } from './conversation-files.ts';
import { ConversationDatabase } from './database.ts';

/** `which` completes "The conversation …". */
type OnFailure = (which: string, error: unknown) => void;

/** The folder for the conversations that the agent had before its current one. Each has a folder of its own in there. */
const EARLIER = 'earlier';

const describe = ({ name }: StoredAgent, isSubagent: boolean) => `of ${isSubagent ? 'a subagent of ' : ''}"${name}"`;

/**
 * Yields nothing unless the agent's conversation is in a database. Each `name` is `N-ID`, where N gives the order in
 * which to import: the agent's own conversation is 0, and a subagent comes after its parent.
 */
export async function* exportConversations(agent: StoredAgent, onFailure: OnFailure) {
  for (const id of conversationIdsOf(agent)) {
    const folder = id === agent.record.conversation.id ? '' : join(EARLIER, id);
    for await (const { name, text } of exportFamily(agent, id, onFailure)) yield { name: join(folder, name), text };
  }
}

async function* exportFamily(agent: StoredAgent, conversationId: string, onFailure: OnFailure) {
  const { store, profile } = agent;
  if (store?.type !== 'database') return;
  const database = new ConversationDatabase(store, agent);
  let family: string[] = [];
  try {
    family = database.family(conversationId);
  } catch (error) {
    onFailure(describe(agent, false), error);
  }
  for (const [index, id] of family.entries()) {
    try {
      yield { name: `${index}-${id}`, text: await database.run(store.exportCommand(profile.command, id), 'export it') };
    } catch (error) {
      onFailure(describe(agent, index > 0), error);
      // The subagents are of no use without the agent's own conversation.
      if (index === 0) return;
    }
  }
}

/** A conversation that is still in the database is left alone, because it may have newer turns. */
export async function importConversations(agent: StoredAgent, folder: string, onFailure: OnFailure): Promise<void> {
  const earlier = join(folder, EARLIER);
  for (const id of existsSync(earlier) ? readdirSync(earlier) : [])
    await importFamily(agent, join(earlier, id), onFailure);
  await importFamily(agent, folder, onFailure);
}

async function importFamily(agent: StoredAgent, folder: string, onFailure: OnFailure): Promise<void> {
  const { store, profile, cwd } = agent;
  if (store?.type !== 'database' || !existsSync(folder)) return;
  const database = new ConversationDatabase(store, agent);
  const names = readdirSync(folder)
    .filter((name) => name !== EARLIER)
    .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  for (const [index, name] of names.entries()) {
    try {
      if (database.family(name.replace(/^\d+-/, '')).length > 0) continue;
      await database.run(store.importCommand(profile.command, join(folder, name), cwd), 'import it');
    } catch (error) {
      onFailure(describe(agent, index > 0), error);
      if (index === 0) return;
    }
  }
}
