// An agent CLI that saves its conversations in a database may keep its credentials there too. So a backup holds what the
// CLI's own command exports of each agent's conversation, and a restore has the CLI import that.

import { existsSync } from 'node:fs';
import { ConversationDatabase } from '@roam/server/host/conversations/database';
import type { StoredAgent } from './conversation-files.ts';

function openDatabaseOf({ profile, record, env, cwd, store }: StoredAgent) {
  const { id } = record.conversation;
  if (store?.type !== 'database' || !id) return undefined;
  return { id, store, command: profile.command, database: new ConversationDatabase(store, { env, cwd }) };
}

/** Returns undefined if the agent has no conversation in a database. */
export async function exportConversation(agent: StoredAgent): Promise<string | undefined> {
  const saved = openDatabaseOf(agent);
  if (!saved?.database.find(saved.id)) return undefined;
  return saved.database.run(saved.store.exportCommand(saved.command, saved.id), 'export it');
}

/** A conversation that is still in the database is left alone, because it may have newer turns. */
export async function importConversation(agent: StoredAgent, file: string): Promise<void> {
  const saved = openDatabaseOf(agent);
  if (!saved || !existsSync(file) || saved.database.find(saved.id)) return;
  await saved.database.run(saved.store.importCommand(saved.command, file, agent.cwd), 'import it');
}
