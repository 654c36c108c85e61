// Decides which of pi's tool calls may run unasked. roam's extension for pi uses this.

import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { PermissionMode } from '@roam/protocol/states';

/** What the adapter writes to the extension's settings.json. */
export interface Settings {
  mode: PermissionMode;
  /** Set if the agent gets roam's tools: those that need no approval. */
  allowedTools?: string[];
}

export interface ToolCall {
  toolName: string;
  input: Record<string, unknown>;
}

/** `codemode` changes nothing itself: each tool that its script calls is checked in turn. */
const READING_TOOLS = ['read', 'grep', 'find', 'ls', 'codemode', 'tool_search'];
const QUESTION_TOOLS = ['question', 'questionnaire'];

/** Outside the project, or in a folder whose files can make pi or git run commands. */
const PROTECTED_PATH = /^\.\.(\/|$)|(^|\/)\.(git|pi|agents)(\/|$)/i;

/** Follows links, also in a path whose end does not exist yet. Throws for a link that leads nowhere. */
function realPath(path: string): string {
  return lstatSync(path, { throwIfNoEntry: false })
    ? realpathSync(path)
    : join(realPath(dirname(path)), basename(path));
}

function isProjectFile(path: unknown, cwd: string): boolean {
  // pi rewrites these forms before it opens a file, so roam cannot tell where they lead.
  if (typeof path !== 'string' || /^(@|~|file:)|[^\S ]/.test(path)) return false;
  try {
    return !PROTECTED_PATH.test(relative(realPath(cwd), realPath(resolve(cwd, path))));
  } catch {
    return false;
  }
}

export function decide(
  { mode, allowedTools = [] }: Settings,
  { toolName, input }: ToolCall,
  { isBuiltIn, cwd }: { isBuiltIn: boolean; cwd: string },
): 'allow' | 'ask' | 'block' {
  const isHarmless =
    (isBuiltIn && READING_TOOLS.includes(toolName)) ||
    QUESTION_TOOLS.includes(toolName) ||
    allowedTools.some((name) => toolName === `mcp__roam__${name}`);
  if (mode === 'bypass' || isHarmless) return 'allow';
  if (mode === 'plan') return 'block';
  const isEdit = isBuiltIn && (toolName === 'edit' || toolName === 'write');
  return mode === 'edits' && isEdit && isProjectFile(input.path, cwd) ? 'allow' : 'ask';
}
