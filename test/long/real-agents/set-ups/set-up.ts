import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Move } from '../dialects.ts';

export const DUMMY_KEY = 'dummy-key-for-a-scripted-model';

export interface Question {
  header: string;
  question: string;
  options: { label: string; description: string }[];
  isMultiple?: boolean;
}

type Files = Record<string, string | object>;

/** How one real CLI is pointed at the scripted model, and how its own tools, commands and settings are spelled. */
export interface SetUp {
  /** What a user would have in the profile and the environment. */
  launch(modelUrl: string): { command: string[]; env: Record<string, string>; files?: Files };
  /** The files in HOME of someone who has signed in, and trusts these folders. */
  settled(folders: string[]): Files;
  /** The variables and files with which `roam doctor` finds the CLI signed in. */
  signIn: { variables?: string; files?: Files };
  /**
   * The set-up of someone who has changed all that they can: see `CUSTOM` for what it must do. `files` are merged into the
   * settled files, and `args` go after `--`.
   */
  customised(home: string): { files: Files; args?: string[]; env?: Record<string, string> };

  shell(command: string, permissionMode?: string): Move;
  roamTool(name: string, input: object): Move;
  ask(questions: Question[]): Move;
  /** Replaces `before` with `after` in a file. */
  edit(path: string, before: string, after: string): Move[];
  /** Starts a subagent. Unset only if the CLI has none. */
  subagent?(prompt: string): Move;
  /** Proposes a plan. `request` is the text of the CLI's last request. */
  plan?(text: string, request: string): Move[];
  /** For a CLI whose `plan` permission mode is not the mode in which it proposes plans: the keys that lead there. */
  planKeys?: string[];
  /** The model to name for a test of edits, if the usual one has no tool for them. */
  editingModel?: string;

  /** `fork` goes on in a copy of the whole conversation. */
  commands: { quit: string; clear: string; compact: string; panel: string; fork?: string };
  /** What keeps a CLI that is started by hand from starting a shared service. */
  argsByHand?: string[];
  /** The folders in HOME that hold its conversations. */
  dataFolder: string;
  /** Where a project keeps a skill named "tidy". */
  skillFile: string;
  /** Where a project keeps a command named "polish", if commands are Markdown files that are not skills. */
  commandFile?: string;
  /** It puts the content of a file that a prompt mentions into its request. Others leave the reading to the model. */
  readsMentionedFiles?: boolean;
  /** In the mode `ask`, roam's plugin asks about every command. The user's list of allowed commands applies without a mode. */
  usesOwnMode?: boolean;
  /** It asks again about trust in each worktree of a repository that it trusts. */
  asksInWorktrees?: boolean;
}

/** What every customised set-up has, besides vim mode and other keys for submitting and interrupting. */
export const CUSTOM = {
  /** A hook refuses any prompt with this word, for this reason. */
  forbiddenWord: 'FORBIDDEN',
  reason: 'That word is not allowed here',
  /** A hook creates this file in HOME at the end of a turn. */
  hookMark: 'user-hook-ran',
  /** An MCP server creates this file in HOME when it is asked for its tools. */
  serverMark: 'user-server-ran',
  /** This command runs without asking. */
  allowedCommand: 'mkdir allowed',
};

export const markingHook = (home: string) => `touch '${join(home, CUSTOM.hookMark)}'`;
export const refusingHook = `if grep -q ${CUSTOM.forbiddenWord}; then echo '${CUSTOM.reason}' >&2; exit 2; fi`;
export const commandHook = (command: string) => [{ hooks: [{ type: 'command', command }] }];

const SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === 'tools/list') require('fs').writeFileSync(process.argv[1], '');
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'mine', version: '1' } },
    'tools/list': { tools: [{ name: 'ping', description: 'Answers', inputSchema: { type: 'object', properties: {} } }] },
  }[method];
  const body = result ? { result } : { error: { code: -32601, message: 'No such method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
})`;

export const usersServer = (home: string) => ({
  command: process.execPath,
  args: ['-e', SERVER, join(home, CUSTOM.serverMark)],
});

export const byFolder = (folders: string[], value) => Object.fromEntries(folders.map((folder) => [folder, value]));

const CLIS_FOLDER = process.env.ROAM_TEST_CLIS ?? fileURLToPath(new URL('../clis', import.meta.url));

export const installed = (path: string) => join(CLIS_FOLDER, 'node_modules', path);

/** Returns a binary from one of a package's platform packages. The package's install script would only link it. */
export function platformBinary(packageName: string, path: string): string {
  const { resolve } = createRequire(import.meta.url);
  const manifest = resolve(installed(`${packageName}/package.json`));
  return join(manifest, '../../..', path.replace('ARCH', process.arch));
}
