// Tells which files a tool call changes, or which command it runs. The CLIs name their tools much alike.

import type { Entry } from '@roam/protocol/conversation';

type ToolCall = Pick<Extract<Entry, { type: 'tool' }>, 'name' | 'target' | 'input'>;

const RUNS_COMMAND = /^(bash|shell|powershell|exec_command|(run_)?shell_command|.*proc_run)$/i;
const EDITS_FILE = /^((multi|notebook)?edit|write(_?file)?|create|replace)$/i;
const APPLIES_PATCH = /^(apply_)?patch$/i;

/** A file's header in the patch format that OpenAI's models write. */
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
/** Fields of a tool's input that name its file, but that do not become the call's `target`. */
const PATH_FIELD = /^(?:filePath|notebook_path): (.+)$/m;

export function filesChangedBy({ name, target, input }: ToolCall): string[] {
  if (APPLIES_PATCH.test(name)) return Array.from(input.matchAll(PATCHED_FILE), ([, path = '']) => path);
  const path = EDITS_FILE.test(name) && (target || PATH_FIELD.exec(input)?.[1]);
  return path ? [path] : [];
}

export const commandRunBy = ({ name, target }: ToolCall) => (RUNS_COMMAND.test(name) && target) || undefined;
