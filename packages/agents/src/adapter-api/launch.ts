import { join } from 'node:path';
import { PERMISSION_MODES, type PermissionMode } from '@roam/protocol/states';
import type { ToolName } from '@roam/protocol/tool-names';
import { flagValues, type ReadFile, type UserSetup } from './user-setup.ts';

export interface LaunchWishes {
  hooks: boolean;
  /** Set if the agent is to get roam's MCP server: the tools that it may use without asking. */
  allowedTools?: ToolName[];
  /** The id of the conversation that the launch resumes, if it resumes one by its id. */
  resumedId?: string;
}

export interface LaunchPlace {
  cwd: string;
  /** A folder of the session's own, for the files that roam gives the agent. */
  folder: string;
  readFile: ReadFile;
  /** Returns the built form of a file in an adapter's `plugin` folder, such as `pi/extension.js`. */
  readPlugin(name: string): string;
}

/** roam's own flag, for a CLI that has no flag for a permission mode. The adapter takes it off the command line. */
const MODE_FLAG = '--roam-permissions';

export const modeFlag = (mode: PermissionMode) => [`${MODE_FLAG}=${mode}`];
export const modeFlagPattern = (mode: PermissionMode) => new RegExp(`${MODE_FLAG} ${mode}`);

/** One launch of an agent, which its adapter adds to. The server then writes `files`, and runs `command` with `env`. */
export class Launch implements UserSetup {
  command: string[];
  readonly env: Record<string, string>;
  readonly cwd: string;
  readonly folder: string;
  readonly readFile: ReadFile;
  /** The content of each file, by its absolute path. */
  readonly files = new Map<string, string>();

  private readonly readPlugin: LaunchPlace['readPlugin'];

  constructor(command: string[], env: Record<string, string>, { cwd, folder, readFile, readPlugin }: LaunchPlace) {
    this.command = command;
    this.env = { ...env };
    this.cwd = cwd;
    this.folder = folder;
    this.readFile = readFile;
    this.readPlugin = readPlugin;
  }

  /** Arguments after `--` are not read as flags, so the new ones go before it. */
  addArgs(...args: string[]): void {
    const endOfFlags = this.command.includes('--') ? this.command.indexOf('--') : this.command.length;
    this.command = this.command.toSpliced(endOfFlags, 0, ...args);
  }

  /** Takes a flag that the CLI does not have off the command line, and returns its last value. */
  takeFlag(name: string): string | undefined {
    const value = flagValues(this.command, name).at(-1);
    const isPart = (arg: string, index: number) =>
      arg === name || arg.startsWith(`${name}=`) || this.command[index - 1] === name;
    this.command = this.command.filter((arg, index) => !isPart(arg, index));
    return value;
  }

  /** A mode that roam does not know counts as the strictest. */
  takeMode(): PermissionMode | undefined {
    const value = this.takeFlag(MODE_FLAG);
    return value === undefined ? undefined : (PERMISSION_MODES.find((mode) => mode === value) ?? 'plan');
  }

  /** Returns the file's path. An object is written as JSON. */
  addFile(name: string, content: string | object): string {
    const path = join(this.folder, name);
    this.files.set(path, typeof content === 'string' ? content : JSON.stringify(content));
    return path;
  }

  /** The agent gets a copy of the plugin, so that an upgrade of roam cannot change it while the agent runs. */
  addPlugin(name: string): string {
    return this.addFile(name, this.readPlugin(name));
  }
}
