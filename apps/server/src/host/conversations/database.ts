// Works with the conversations of an agent CLI that saves them in a database.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { DatabaseStore } from '@roam/agents/adapter-api/conversation-store';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import * as z from 'zod';
import { openSqlite } from '../../platform/database/database.ts';
import { runBriefly } from '../programs/spawn.ts';

/** The CLI starts a server of its own for each command, which takes a few seconds on an idle machine. */
const COMMAND_TIMEOUT_MS = 120_000;

/** An agent's environment and working folder, which decide where its CLI keeps conversations. */
export interface StorePlace {
  env: Record<string, string>;
  cwd: string;
}

const conversationRow = z.object({
  id: z.string(),
  cwd: z.string(),
  prompt: z.string().nullable(),
  updatedAt: z.number(),
  isInTurn: z.coerce.boolean(),
});
const recordRow = z.object({ position: z.coerce.string(), json: z.string() });
const cutRow = z.object({ firstLeftOut: z.string().nullable(), hasPrompt: z.coerce.boolean() });

export class ConversationDatabase {
  private readonly store: DatabaseStore;
  private readonly env: StorePlace['env'];
  private readonly path: string;

  constructor(store: DatabaseStore, { env, cwd }: StorePlace) {
    this.store = store;
    this.env = env;
    this.path = resolve(cwd, store.folder(env), store.file(env));
  }

  /** Returns the latest conversations, or only the one with this id. */
  list(limit: number, id?: string) {
    return this.select(this.store.listQuery, { limit, id: id ?? null }, conversationRow);
  }

  /** Returns the ids of a conversation and of its subagents, parents first. It is empty if there is no such conversation. */
  family(id: string): string[] {
    return this.select(this.store.familyQuery, { id }, conversationRow.pick({ id: true })).map((row) => row.id);
  }

  /** Returns a conversation's records in order, beginning with the one that has the number `from`. */
  recordsFrom(id: string, from: number, limit: number) {
    return this.select(this.store.recordsFromQuery, { id, from, limit }, recordRow.extend({ number: z.int() }));
  }

  /** Says where to cut a conversation, so that it ends with the turn that ended at `until`. */
  findCut(id: string, until: number) {
    return this.store.cutting && this.select(this.store.cutting.query, { id, until }, cutRow)[0];
  }

  /** Runs one of the store's commands, and returns its output. `action` completes "Could not …" in the error. */
  async run([program = '', ...args]: string[], action: string): Promise<string> {
    // In a project's folder, the CLI would load that project's plugins.
    const result = await runBriefly(program, args, this.env, { cwd: homedir(), timeout: COMMAND_TIMEOUT_MS });
    if (!result.failed) return result.stdout;
    const reason = result.stderr?.trim().split('\n').at(-1) || result.shortMessage?.split('\n')[0];
    throw new RoamError('launch-failed', `Could not ${action}: ${reason}`, `Check that "${program}" runs here.`);
  }

  private select<Row extends z.ZodType>(sql: string, parameters: object, row: Row): z.output<Row>[] {
    if (!existsSync(this.path)) return [];
    try {
      const database = openSqlite(this.path, { readonly: true });
      try {
        return z.array(row).parse(database.prepare(sql).all(parameters));
      } finally {
        database.close();
      }
    } catch (error) {
      const cause = `Could not read the conversations in ${this.path}: ${errorMessage(error)}.`;
      throw new RoamError(
        'bad-config',
        cause,
        "On the server's machine, `roam doctor` says which version of the agent roam was tested with.",
      );
    }
  }
}
