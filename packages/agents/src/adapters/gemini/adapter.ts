// Google's Gemini CLI.

import type { Adapter } from '../../adapter-api/adapter.ts';
import { conversations } from './conversations.ts';
import { extension } from './extension.ts';
import { hooks } from './hooks.ts';
import { profile } from './profile.ts';
import { findProjectFolder } from './project-folder.ts';
import { readTranscriptRecord } from './transcript.ts';

export const gemini: Adapter = {
  profile,
  hooks,
  // The extension supplies the MCP server, so only the allowed tools are passed. The value follows an `=`, or the flag
  // would take the arguments after it as further values.
  mcpArgs: (allowedTools) => [`--allowed-tools=${allowedTools.map((name) => `mcp_roam_${name}`).join(',')}`],
  extension,
  permissions: {
    flags: {
      bypass: /--yolo|-y|--approval-mode yolo/,
      edits: /--approval-mode auto_edit/,
      ask: /--approval-mode (manual|default)/,
      plan: /--approval-mode (plan|dontAsk)/,
    },
    // Many other programs have a `-y`, which means something else.
    isAmbiguous: (arg, _command, isThisCli) => arg === '-y' && !isThisCli,
  },
  projectSettings: ['.gemini'],
  commandVariables: /^GEMINI_CLI$/,
  readTranscriptRecord,
  conversations,
  // Gemini asks before it reads any other file outside the project. If it has queued the prompt while starting, it
  // leaves the file out without asking.
  findReadableFolder: findProjectFolder,
};
