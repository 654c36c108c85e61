// The interface that each folder under `adapters/` implements. Code outside those folders never asks which agent CLI
// it is dealing with: it asks the CLI's adapter.

import type { PermissionMode } from '@roam/protocol/states';
import type { ToolName } from '@roam/protocol/tool-names';
import type { Definition } from '../profile/schema.ts';
import type { RecordReader } from './entry-log.ts';
import type { HookMeaning, HookPayload } from './hooks.ts';

type Environment = Record<string, string | undefined>;

/** All that roam knows about one agent CLI. */
export interface Adapter {
  /** The built-in profile. Users can override any part of it in config.toml. */
  profile: Definition;
  hooks: HookSupport;
  /** Returns the arguments that give the CLI roam's MCP server, and let it use `allowedTools` without asking. */
  mcpArgs(allowedTools: ToolName[]): string[];
  /** Set if the CLI has no flags for hooks, so that the user has to install an extension once. */
  extension?: Extension;
  permissions: PermissionSupport;
  /** The message that the CLI reports for a notice or a panel that it has no description of. */
  placeholderDialogMessage?: string;
  /** The files and folders in a repository that configure the CLI, and so can make it run commands. */
  projectSettings: string[];
  /** Matches the variables that the CLI sets for the commands that it runs. A new session must not inherit them. */
  commandVariables: RegExp;
  /** Set if the CLI's settings can send a provider's API key to a gateway. Summaries then keep that key from other hosts. */
  gatewaySettings?: GatewaySettings;
  readTranscriptRecord: RecordReader;
  conversations: ConversationStore;
  /**
   * Set if the CLI may ignore a file that a prompt mentions, so that it needs copies of uploads. Returns a folder directly
   * in `conversations.folder` whose files it always reads, once it has run in `project`.
   */
  findReadableFolder?(storeFolder: string, project: string): string | undefined;
}

export interface GatewaySettings {
  provider: 'anthropic' | 'openai';
  /** Returns the paths of the JSON or TOML files that the CLI reads its settings from. */
  files(env: Environment, cwd: string): string[];
  /** Returns the gateways' URLs in one parsed file. It throws if the file is not valid. */
  findUrls(settings: unknown): string[];
}

export interface HookSupport {
  /** Returns the arguments that make the CLI run roam's hook. `command` is the rest of the command line. */
  args?(command: string[]): string[];
  /** Interprets the event names and payload fields that are particular to this CLI. */
  interpret(payload: HookPayload): HookMeaning;
  /** The CLI can schedule its own future turns, and roam learns of them only from its hooks. */
  reportsSchedules?: boolean;
}

export interface Extension {
  /** Returns the folder to install the extension in. */
  folder(env: Environment): string;
  /** Returns the content of each JSON file, by its path within that folder. */
  files(roamVersion: string, mcpScript: string): Record<string, object>;
}

interface PermissionSupport {
  /** For each mode, a pattern for the arguments that select it. In the text that is matched, each `=` is a space. */
  flags: Partial<Record<PermissionMode, RegExp>>;
  /**
   * Whether an argument matches `flags` but may not really select that mode. `isThisCli` is false if the command is
   * known to run another CLI, or if roam does not know which CLI it runs.
   */
  isAmbiguous?(arg: string, command: string[], isThisCli: boolean): boolean;
  /** Translates the `permission_mode` field of the CLI's hooks. Leave it out if that field cannot be trusted. */
  reportedModes?: Map<string, PermissionMode>;
}

/** Where the CLI saves its conversations. Backup and restore use this. */
export interface ConversationStore {
  folder(env: Environment, home: string): string;
  /** A glob for the transcripts within that folder. */
  pattern: string;
  /** A transcript's name, less its extension, ends in this many characters from the start of the conversation's id. */
  idLength: number;
  /** Returns the folder of further files that the CLI needs to resume a conversation. */
  companionFolder?(transcript: string): string;
  /** Returns the id of the conversation that a transcript continues, if the transcript's first line names one. */
  parentId?(firstLine: string): string | undefined;
  /** Set if the CLI looks for transcripts by project. Returns the folder that it searches for this project. */
  prepareProjectFolder?(storeFolder: string, project: string): string;
  /** Set if the CLI has to be told that a conversation's working folder has moved. Returns the new command. */
  withWorkingFolder?(command: string[], cwd: string): string[];
}
