// To support another agent CLI, add a folder here and a line below. The name of the export is the name of its profile.

export { claude } from './claude/adapter.ts';
export { codex } from './codex/adapter.ts';
export { copilot } from './copilot/adapter.ts';
export { gemini } from './gemini/adapter.ts';
export { opencode } from './opencode/adapter.ts';
export { pi } from './pi/adapter.ts';
