// Decides which of pi's tool calls may run unasked. roam's extension for pi uses this.

import type { PermissionMode } from '@roam/protocol/states';
import { isProjectFile } from '../../adapter-api/project-file.ts';

/** What the adapter writes to the extension's settings.json. */
export interface Settings {
  mode: PermissionMode;
  settingsFolder: string;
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

export function decide(
  { mode, settingsFolder, allowedTools = [] }: Settings,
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
  return mode === 'edits' && isEdit && isProjectFile(input.path, { cwd, settingsFolder }) ? 'allow' : 'ask';
}
