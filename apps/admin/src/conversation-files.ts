// Finds the files in which agent CLIs save their conversations. The CLIs keep credentials in the same folders, so only
// files that are named after a conversation are ever included.

import { createReadStream, existsSync, lstatSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { ConversationStore, FileStore } from '@roam/agents/adapter-api/conversation-store';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import { resolveProfile } from '@roam/agents/profiles';
import type { Database } from '@roam/server/platform/database/database';
import type { AgentRecord } from '@roam/server/platform/database/records/agent';
import { decodeRecord } from '@roam/server/platform/database/records/json-tables';
import { sessionRecord } from '@roam/server/platform/database/records/session';
import { globSync } from 'tinyglobby';

export interface StoredAgent {
  id: string;
  name: string;
  cwd: string;
  env: Record<string, string>;
  profile: Profile;
  record: AgentRecord;
  /** How the agent's CLI saves conversations. Undefined unless it is a built-in CLI. */
  store?: ConversationStore;
}

export function listStoredAgents(database: Database): StoredAgent[] {
  const select = database.prepare<[], Record<'id' | 'name' | 'cwd' | 'env' | 'value', string>>(
    'SELECT id, name, cwd, env, value FROM sessions JOIN agents ON session_id = id',
  );
  return select.all().map(({ id, name, cwd, env: variables, value }) => {
    const record = decodeRecord('agents', value);
    const env = sessionRecord.shape.env.parse(JSON.parse(variables));
    const profile = resolveProfile(record.profile, record.definition);
    return { id, name, cwd, env, profile, record, store: findAdapter(profile)?.conversations };
  });
}

const isFile = (path: string) => existsSync(path) && lstatSync(path).isFile();

async function readFirstLine(path: string): Promise<string> {
  const input = createReadStream(path);
  try {
    for await (const line of createInterface({ input })) return line;
    return '';
  } finally {
    input.destroy();
  }
}

/** Finds agents' conversation files. It lists each CLI's folder only once, however many agents use that folder. */
export class ConversationFinder {
  /** For each folder, the transcripts by as much of the conversation's id as is in their paths. */
  private readonly indexes = new Map<string, Map<string, string[]>>();

  /** Returns the transcripts of the agent's current conversation, and every other file that the agent needs to resume. */
  async findAllFiles({ store, env, cwd, record: { conversation, transcript } }: StoredAgent): Promise<string[]> {
    const { id } = conversation;
    if (!id) return [];
    // This path came from the agent's hook and could name any file, so its name is checked.
    const isReported = transcript && basename(transcript).includes(id.slice(0, 8)) && isFile(transcript);
    const reported = isReported ? [transcript] : [];
    if (store?.type !== 'files') return reported;

    const folder = resolve(cwd, store.folder(env));
    const transcripts = new Set([...reported, ...this.findById(store, folder, id)]);
    const companions: string[] = [];
    // A loop over a Set also visits the entries that it adds, so this follows a whole chain of parents.
    for (const path of transcripts) {
      const parent = store.parentId?.(await readFirstLine(path));
      for (const parentPath of parent ? this.findById(store, folder, parent) : []) transcripts.add(parentPath);
      const cwd = store.companionFolder?.(path);
      if (cwd) companions.push(...globSync('**', { cwd, absolute: true, followSymbolicLinks: false }).filter(isFile));
    }
    return [...transcripts, ...companions];
  }

  private findById({ pattern, idInPath }: FileStore, folder: string, id: string): string[] {
    const index = this.indexes.get(folder) ?? new Map<string, string[]>();
    if (!this.indexes.has(folder)) {
      for (const path of globSync(pattern, { cwd: folder, absolute: true }))
        index.set(idInPath(path), [...(index.get(idInPath(path)) ?? []), path]);
      this.indexes.set(folder, index);
    }
    // A path may have only the start of an id.
    return [...id].flatMap((_, last) => index.get(id.slice(0, last + 1)) ?? []).filter(isFile);
  }
}
