// Finds the files in which agent CLIs save their conversations. The CLIs keep credentials in the same folders, so only
// files that are named after a conversation are ever included.

import { createReadStream, existsSync, lstatSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { ConversationStore } from '@roam/agents/adapter-api/adapter';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { resolveProfile } from '@roam/agents/profiles';
import type { Database } from '@roam/server/platform/database/database';
import type { AgentRecord } from '@roam/server/platform/database/records/agent';
import { decodeRecord } from '@roam/server/platform/database/records/json-tables';
import { sessionRecord } from '@roam/server/platform/database/records/session';
import { globSync } from 'tinyglobby';

export interface StoredAgent {
  id: string;
  cwd: string;
  command: string[];
  record: AgentRecord;
  /** How the agent's CLI saves conversations, and in which folder. Undefined unless it is a built-in CLI. */
  store?: { layout: ConversationStore; folder: string };
}

export function listStoredAgents(database: Database): StoredAgent[] {
  const select = database.prepare<[], Record<'id' | 'cwd' | 'command' | 'env' | 'value', string>>(
    'SELECT id, cwd, command, env, value FROM sessions JOIN agents ON session_id = id',
  );
  return select.all().map(({ id, cwd, command, env: variables, value }) => {
    const record = decodeRecord('agents', value);
    const env = sessionRecord.shape.env.parse(JSON.parse(variables));
    const layout = findAdapter(resolveProfile(record.profile, record.definition))?.conversations;
    const store = layout && { layout, folder: resolve(cwd, layout.folder(env)) };
    return { id, cwd, command: sessionRecord.shape.command.parse(JSON.parse(command)), record, store };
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
  /** For each folder, the transcripts by the part of the conversation's id that is in their names. */
  private readonly indexes = new Map<string, Map<string, string[]>>();

  /** Returns the files that are named after the agent's current conversation. */
  findTranscripts({ store, record: { conversation, transcript } }: StoredAgent): string[] {
    const { id } = conversation;
    if (!id) return [];
    // This path came from the agent's hook and could name any file, so its name is checked.
    const isReported = transcript && basename(transcript).includes(id.slice(0, 8)) && isFile(transcript);
    return [...new Set([...(isReported ? [transcript] : []), ...(store ? this.findById(store, id) : [])])];
  }

  /** Returns the transcripts, and every other file that the agent needs to resume. */
  async findAllFiles(agent: StoredAgent): Promise<string[]> {
    const { store } = agent;
    const transcripts = new Set(this.findTranscripts(agent));
    if (!store) return [...transcripts];

    const { parentId, companionFolder } = store.layout;
    const companions: string[] = [];
    // A loop over a Set also visits the entries that it adds, so this follows a whole chain of parents.
    for (const path of transcripts) {
      const parent = parentId?.(await readFirstLine(path));
      for (const parentPath of parent ? this.findById(store, parent) : []) transcripts.add(parentPath);
      const cwd = companionFolder?.(path);
      if (cwd) companions.push(...globSync('**', { cwd, absolute: true, followSymbolicLinks: false }).filter(isFile));
    }
    return [...transcripts, ...companions];
  }

  private findById({ layout, folder }: NonNullable<StoredAgent['store']>, id: string): string[] {
    const { pattern, idLength } = layout;
    let index = this.indexes.get(folder);
    if (!index) {
      index = new Map();
      for (const path of globSync(pattern, { cwd: folder, absolute: true })) {
        const nameWithoutExtension = basename(path).replace(/\.jsonl?$/, '');
        const key = nameWithoutExtension.slice(-idLength);
        index.set(key, [...(index.get(key) ?? []), path]);
      }
      this.indexes.set(folder, index);
    }
    return (index.get(id.slice(0, idLength)) ?? []).filter(isFile);
  }
}
