import { randomUUID } from 'node:crypto';
import type { Dispatch } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { ToolName } from '@roam/protocol/tool-names';
import { hookArgs } from './hook-setup.ts';
import { mcpArgs } from './mcp-setup.ts';
import { modeOfCommand } from './permissions.ts';
import type { Profile } from './profile/schema.ts';

/** Which conversation an agent has. A started one with no id is the latest in its folder. */
export interface Conversation {
  id: string | null;
  /** Until its first prompt an agent has saved nothing that it could resume. */
  isStarted: boolean;
}

type Choices = Pick<Dispatch, 'model' | 'subagent' | 'permissionMode' | 'resume' | 'args'> & { isInline: boolean };

const fill = (words: string[], name: string, value: string) =>
  words.map((word) => word.replaceAll(`{${name}}`, () => value));

/** The command that a session keeps for life: all but the hooks, the tools and the conversation. */
export function lastingCommand(profile: Profile, choices: Choices): string[] {
  const { model, subagent, permissionMode, resume, args = [], isInline } = choices;
  const lacks = (ability: string, key: string) =>
    new RoamError(
      'refused',
      `The profile "${profile.name}" has no way to ${ability}.`,
      `Leave that out, or give the profile \`${key}\` in config.toml.`,
    );
  if (model && !profile.model_args) throw lacks('name a model', 'model_args');
  if (subagent && !profile.subagent_args && !profile.subagent_prefix) throw lacks('name a subagent', 'subagent_args');
  if (resume === true && !profile.resume_latest_args)
    throw lacks('resume its latest conversation', 'resume_latest_args');
  if (resume && resume !== true && !profile.resume_args) throw lacks('resume a conversation', 'resume_args');
  const modeArgs = permissionMode ? profile.permission_args?.[permissionMode] : [];
  if (!modeArgs) throw lacks(`run in the mode "${permissionMode}"`, `permission_args.${permissionMode}`);
  if (permissionMode && modeOfCommand(profile, [...profile.command, ...args])) {
    throw new RoamError('refused', 'The command already sets a permission mode.', 'Leave out --permission-mode.');
  }

  const reserved = [profile.new_args, profile.resume_args, profile.resume_latest_args].map((words) => words?.[0]);
  const clash = args.find((word) => reserved.includes(word.split('=')[0]));
  if (clash) {
    throw new RoamError(
      'refused',
      `With "${clash}" among the agent's arguments, roam could not resume it later.`,
      'Use `roam run --resume [CONVERSATION]`.',
    );
  }

  return [
    ...profile.command,
    ...(isInline ? (profile.inline_args ?? []).filter((word) => !args.includes(word)) : []),
    ...(model ? fill(profile.model_args ?? [], 'model', model) : []),
    ...(subagent ? fill(profile.subagent_args ?? [], 'subagent', subagent) : []),
    ...modeArgs,
    ...args,
  ];
}

/** The arguments that take the conversation up again, if there are any that would. */
export function resumeArgs({ resume_args, resume_latest_args }: Profile, { id }: Conversation): string[] | undefined {
  if (id) return resume_args && fill(resume_args, 'conversation', id);
  return resume_args?.some((word) => word.includes('{conversation}')) === false ? resume_args : resume_latest_args;
}

/** What to run at one launch, and the conversation that it will have. */
export function launchCommand(profile: Profile, command: string[], before: Conversation, allowedTools: ToolName[]) {
  const resume = before.isStarted ? resumeArgs(profile, before) : undefined;
  const id = profile.new_args ? randomUUID() : null;
  const conversationArgs = resume ?? fill(profile.new_args ?? [], 'conversation', id ?? '');
  // Whatever follows `--` is no longer a flag.
  const end = command.includes('--') ? command.indexOf('--') : command.length;
  return {
    command: command.toSpliced(
      end,
      0,
      ...hookArgs(profile, command),
      ...mcpArgs(profile, allowedTools),
      ...conversationArgs,
    ),
    conversation: resume ? before : { id, isStarted: false },
  };
}
