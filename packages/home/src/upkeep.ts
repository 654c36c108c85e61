// What the bundle's `upkeep` entry point does for the CLI. It works on the home's files, with or without a server.

import type { Readable, Writable } from 'node:stream';
import type { Home } from './home.ts';

export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'failure';
  text: string;
  remedy: string | null;
}

export interface Archived {
  sessions: number;
  files: number;
  /** When the backup was made. */
  createdAt: string;
  notes: string[];
}

export interface Upkeep {
  /** Throws unless this installation is whole, and could serve this home. */
  checkReady(home: Home): Promise<void>;
  doctor(home: Home): Promise<Finding[]>;
  /** Ends every session's and process's programs, and gives the pids that are still alive. `isRecorded`: a server has stored the stops. */
  stopPrograms(home: Home, choices: { isRecorded: boolean }): Promise<{ alive: number[]; notice?: string }>;
  backUp(home: Home, to: Writable, choices: { withWork: boolean }): Promise<Archived>;
  /** `resumes`: the agents that were running start by themselves. */
  restore(home: Home, from: Readable, choices: { force: boolean }): Promise<Archived & { resumes: boolean }>;
  /** Runs `work`, and then deletes the path, however the command ends. */
  withTemporary<Result>(path: string, work: () => Promise<Result>): Promise<Result>;
}
