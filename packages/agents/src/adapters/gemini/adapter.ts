// Google's Gemini CLI.

import { join } from 'node:path';
import type { Adapter } from '../../adapter-api/adapter.ts';
import { conversations } from './conversations.ts';
import { extension } from './extension.ts';
import { geminiHome, settingsFolder } from './folders.ts';
import { hooks } from './hooks.ts';
import { readKeys } from './keys.ts';
import { prepareLaunch } from './launch.ts';
import { profile } from './profile.ts';
import { findProjectFolder } from './project-folder.ts';
import { readBox, readDialog } from './screen.ts';
import { hasSavedSignIn } from './sign-in.ts';
import { readTranscriptRecord } from './transcript.ts';

export const gemini: Adapter = {
  title: 'Gemini CLI',
  npmPackage: '@google/gemini-cli',
  profile,
  lacks: {
    autoMode: 'It has no such mode.',
    openConversations: "It does not record which conversation a process has, so roam goes by the process's folder.",
  },
  prepareLaunch,
  hooks,
  screen: { readBox, readMenu: readDialog },
  readKeys,
  userFolders: (env) => ({ '.gemini': settingsFolder(env), '.agents': join(geminiHome(env), '.agents') }),
  extension,
  permissions: {
    flags: {
      bypass: /--yolo|-y|--approval-mode yolo/,
      edits: /--approval-mode auto_edit/,
      ask: /--approval-mode default/,
      plan: /--approval-mode plan/,
    },
    // Many other programs have a `-y`, which means something else.
    isAmbiguous: (arg, _command, isThisCli) => arg === '-y' && !isThisCli,
  },
  hasSavedSignIn,
  projectSettings: ['.gemini'],
  commandVariables: /^GEMINI_CLI$/,
  readTranscriptRecord,
  conversations,
  // Gemini asks before it reads any other file outside the project. If it has queued the prompt while starting, it
  // leaves the file out without asking.
  findReadableFolder: findProjectFolder,
};
