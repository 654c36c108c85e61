// Lists the conversations that an agent CLI has saved, wherever they began.

import { closeSync, constants, existsSync, openSync, readSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { type ConversationOrigin, type FileStore, isPlainId } from '@roam/agents/adapter-api/conversation-store';
import { tryParseJson } from '@roam/agents/adapter-api/lenient';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { readTranscript, type TranscriptFormat } from '@roam/agents/transcript';
import type { SavedConversation } from '@roam/protocol/conversation';
import { KIB, MAX_SAVED_CONVERSATIONS, MIB } from '@roam/protocol/limits';
import { escapeHiddenCharacters } from '@roam/protocol/session-text';
import { globSync } from 'tinyglobby';
import { ConversationDatabase, type StorePlace } from '../host/conversations/database.ts';
import { realFolder } from '../platform/folders.ts';

export interface SavedQuery extends StorePlace {
  format: TranscriptFormat;
  /** Look only for this conversation. */
  id?: string;
  /** Look only for the conversations that worked in this folder, which is a real path. */
  inFolder?: string;
  /** The ids of the conversations to leave out. */
  except: string[];
}

interface Candidate extends ConversationOrigin {
  prompt: string | null;
  updatedAt: number;
  isInTurn?: boolean;
}

/** `isInTurn` is set only if the CLI's store says so. */
export type StoredConversation = Omit<SavedConversation, 'agent' | 'openElsewhere'> & { isInTurn?: boolean };

/** A store can hold years of conversations. Only this many of the latest are opened. */
const MAX_OPENED = 500;
/** The first prompt can come after long instructions, so a second and larger piece of a transcript's start may be read. */
const HEAD_SIZES = [64 * KIB, MIB];
const MAX_TITLE_LENGTH = 200;

/** Returns no bytes if the file has gone, or cannot be read. */
function readHead(path: string, size: number): Buffer {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const bytes = Buffer.alloc(size);
    return bytes.subarray(0, readSync(file, bytes, 0, size, 0));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function findOrigin(store: FileStore, head: Buffer, path: string): ConversationOrigin | undefined {
  for (const line of head.toString().split('\n')) {
    const origin = store.readOrigin(tryParseJson(line), path);
    if (origin) return origin;
  }
  return undefined;
}

function readStart(store: FileStore, format: TranscriptFormat, path: string) {
  for (const size of HEAD_SIZES) {
    const head = readHead(path, size);
    const prompts = readTranscript(format, head, 0).flatMap((entry) => (entry.type === 'prompt' ? entry.text : []));
    // A command such as /clear or /model says nothing about the task.
    const prompt = prompts.find((text) => !text.startsWith('/')) ?? prompts[0];
    const origin = prompt ? findOrigin(store, head, path) : undefined;
    if (prompt && origin) return { ...origin, prompt };
    if (head.length < size) break;
  }
  return undefined;
}

/** Yields the newest first, and opens a transcript only when the caller asks for it. */
function* candidatesInFiles(store: FileStore, { format, id, except, env, cwd }: SavedQuery): Generator<Candidate> {
  const excluded = new Set(except);
  const files = globSync(store.pattern, { cwd: resolve(cwd, store.folder(env)), absolute: true })
    .filter((path) => (id === undefined ? !excluded.has(store.idInPath(path)) : id.startsWith(store.idInPath(path))))
    .map((path) => ({ path, updatedAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.updatedAt - a.updatedAt);
  for (const { path, updatedAt } of files.slice(0, MAX_OPENED)) {
    const start = readStart(store, format, path);
    if (start) yield { ...start, updatedAt };
  }
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, '.git')) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

/** Anything may have been pasted into a prompt, so a title is one short line with nothing hidden in it. */
const toTitle = (prompt: string) =>
  escapeHiddenCharacters(prompt.trim().slice(0, MAX_TITLE_LENGTH).replace(/\s+/g, ' '));

/** Returns the latest conversations that have had a prompt, and whose folders still exist. */
export function listSavedConversations(query: SavedQuery): StoredConversation[] {
  const store = findAdapter({ hooks: query.format })?.conversations;
  if (!store) return [];
  const candidates =
    store.type === 'files'
      ? candidatesInFiles(store, query)
      : new ConversationDatabase(store, query).list(MAX_OPENED, query.id);

  const seen = new Set(query.except);
  const found = [];
  for (const { id, cwd, prompt, updatedAt, isInTurn } of candidates) {
    if (seen.has(id) || !isPlainId(id) || !prompt || !isAbsolute(cwd) || !existsSync(cwd)) continue;
    if (query.inFolder !== undefined && realFolder(cwd) !== query.inFolder) continue;
    seen.add(id);
    found.push({
      id,
      cwd,
      title: toTitle(prompt),
      updatedAt: new Date(updatedAt).toISOString(),
      inRepository: isInRepository(cwd),
      isInTurn,
    });
    if (found.length === MAX_SAVED_CONVERSATIONS) break;
  }
  return found;
}
