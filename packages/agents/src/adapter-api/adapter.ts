// The interface that each folder under `adapters/` implements. Code outside those folders never asks which agent CLI
// it is dealing with: it asks the CLI's adapter.

import type { PermissionMode } from '@roam/protocol/states';
import type { ScreenText } from '@roam/protocol/terminal';
import type { Definition, Profile } from '../profile/schema.ts';
import type { Capability } from './capabilities.ts';
import type { ConversationStore } from './conversation-store.ts';
import type { RecordReader } from './entry-log.ts';
import type { HookMeaning, HookPayload } from './hooks.ts';
import type { InputBox } from './input-box.ts';
import type { Keys } from './keys.ts';
import type { Launch, LaunchWishes } from './launch.ts';
import type { Menu } from './menu.ts';
import type { OpenSigns } from './open-signs.ts';
import type { StatusReport } from './status-report.ts';
import type { Environment, UserSetup } from './user-setup.ts';

/** All that roam knows about one agent CLI. */
export interface Adapter {
  /** The CLI's full name, such as "Claude Code". */
  title: string;
  /** The npm package that installs the CLI. A user's profile may run it by that name. */
  npmPackage: string;
  /** The built-in profile. Users can override any part of it in config.toml. */
  profile: Definition;
  /** What roam cannot do with this CLI, and why. The conformance suite and the table in docs/agents.md follow this. */
  lacks: Partial<Record<Capability, string>>;
  /** Adds roam's hooks and tools to a launch, in such a way that the user's own set-up still applies. */
  prepareLaunch(launch: Launch, wishes: LaunchWishes): void;
  /** Variables for every session, so that they also apply when someone starts the CLI by hand in a shell. */
  sessionVariables?: Record<string, string>;
  hooks: HookSupport;
  screen?: ScreenSupport;
  /** Corrects a status report that means something other than usual. Returns undefined to ignore the report. */
  adjustStatus?(report: StatusReport): StatusReport | undefined;
  /** Returns the keys that the user has bound in place of the CLI's usual keys. */
  readKeys?(setup: UserSetup): Partial<Keys>;
  /** For each folder that the profile's globs begin with in a project: its twin among the user's own settings, if any. */
  userFolders(env: Environment): Record<string, string | undefined>;
  /** Set if the CLI has no flags for hooks, so that the user has to install an extension once. */
  extension?: Extension;
  permissions: PermissionSupport;
  /** Set if the CLI's settings show a sign-in that the profile's `signed_in` checks cannot see. */
  hasSavedSignIn?(setup: Pick<UserSetup, 'env' | 'readFile'>): boolean;
  /** Set if the CLI runs commands in a sandbox that not every machine allows. `roam doctor` tries it. */
  sandboxCheck?: { args: string[]; remedy: string };
  /** The files and folders, at any depth of a repository, that configure the CLI, and so can make it run commands. */
  projectSettings: string[];
  /** Matches the variables that the CLI sets for the commands that it runs. A new session must not inherit them. */
  commandVariables: RegExp;
  /** Set if the CLI's settings can send a provider's API key to a gateway. Summaries then keep that key from other hosts. */
  gatewaySettings?: GatewaySettings[];
  readTranscriptRecord: RecordReader;
  /** Set if the transcript tells more about the end of a turn than the hooks do. `records` are the turn's, newest first. */
  readTurnEnd?(records: unknown[]): SavedTurnEnd | undefined;
  conversations: ConversationStore;
  openSigns?: OpenSigns;
  /**
   * Set if the CLI may ignore a file that a prompt mentions, so that it needs copies of uploads. Returns a folder directly
   * in `conversations.folder` whose files it always reads, once it has run in `project`.
   */
  findReadableFolder?(storeFolder: string, project: string): string | undefined;
}

export interface SavedTurnEnd {
  outcome: 'completed' | 'failed' | 'interrupted' | 'refused';
  /** The reply, the error, or the reason for the refusal. */
  text?: string;
  /** The plan that the agent has proposed in the turn. */
  plan?: string;
}

/** For a screen that the profile's patterns cannot describe. Each function replaces the general way of reading it. */
interface ScreenSupport {
  readBox?(screen: ScreenText, profile: Profile): InputBox | undefined;
  readMenu?(screen: ScreenText): Menu | undefined;
  /** Returns the output of the last turn, given the lines above the input box. */
  lastTurn?(lines: string[]): string[];
  /** Returns the keys that make the input box take a paste, if it would not take one now. */
  keysBeforePaste?(screen: ScreenText): string[] | undefined;
  /**
   * Set if choosing from the list of commands does not always run what was typed. Returns the commands in that list, or
   * undefined if the list is closed.
   */
  readCommandList?(screen: ScreenText): string[] | undefined;
  /** Only colours show which option is selected, so the screen is read with its spans. */
  needsColours?: boolean;
  /** At start-up the CLI draws a box that takes input too early. The box is real once the first status report has come. */
  hasProvisionalBox?: boolean;
  /**
   * The notice of a refusal stays up during later turns. A refused prompt runs no hook of roam's, and comes back into the
   * input box, which tells the two apart.
   */
  keepsRefusalUp?: boolean;
  /** Matches a hint that takes the place of the profile's `screen_working`, so that the screen says nothing of a turn. */
  coversWork?: RegExp;
  /** The hint that asks for the second interrupt key. Set it if the CLI forgets the first key within a second. */
  asksForSecondKey?: RegExp;
  /** Matches while the CLI shows a temporary conversation, which must not be the one that is resumed. */
  sideConversation?: RegExp;
  /** The message that the CLI reports for a notice or a panel that it has no description of. */
  placeholderDialogMessage?: string;
}

export interface GatewaySettings {
  provider: 'anthropic' | 'openai';
  /** Returns the paths of the JSON or TOML files that the CLI reads its settings from. */
  files(env: Environment, cwd: string): string[];
  /** A variable that can hold further settings, as JSON. */
  variable?: string;
  /** Returns the gateways' URLs in one parsed file. It throws if the file is not valid. */
  findUrls(settings: unknown): string[];
}

export interface HookSupport {
  /** Interprets the event names and payload fields that are particular to this CLI. */
  interpret(payload: HookPayload): HookMeaning;
  /** The CLI can schedule its own future turns, and roam learns of them only from its hooks. */
  reportsSchedules?: boolean;
  /**
   * Set if no hook runs when the user switches conversations. Returns the start of the id of the conversation that a
   * title shows, or '' for a new conversation that has no id yet.
   */
  conversationInTitle?(title: string, previousTitle: string): string | undefined;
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
  /** The mode that the CLI runs in without any flag or setting, if that is not `ask`. */
  defaultMode?: PermissionMode;
  /** Other programs may have flags of the same names, so `flags` count only for a command that runs this CLI. */
  hasCommonFlagNames?: boolean;
  /** Translates the `permission_mode` field of the CLI's hooks. Leave it out if that field cannot be trusted. */
  reportedModes?: Map<string, PermissionMode>;
}
