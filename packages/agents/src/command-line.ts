// Builds an agent's command line in two steps: a base command when the agent is dispatched, and more arguments at each
// launch, since hooks, tools and the conversation can change from one launch to the next.

import { randomUUID } from 'node:crypto';
import type { Dispatch } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import { PREAPPROVED_TOOLS, type ToolName } from '@roam/protocol/tool-names';
import type { Launch } from './adapter-api/launch.ts';
import { flagValues } from './adapter-api/user-setup.ts';
import { ADAPTERS } from './adapters/find-adapter.ts';
import { detectCommandMode } from './permissions.ts';
import type { Profile } from './profile/schema.ts';

/** The conversation that an agent is in. If it is started but has no id, it is the latest one in the agent's folder. */
export interface Conversation {
  id: string | null;
  /** False until the first prompt. Before that, the agent has saved nothing that it could resume. */
  isStarted: boolean;
}

type LaunchOptions = Pick<Dispatch, 'model' | 'subagent' | 'permissionMode' | 'resume' | 'args'> & {
  /** Keep the agent off the alternate screen, so that its output becomes history. */
  isInline: boolean;
};

const fillPlaceholder = (args: string[], name: string, value: string) =>
  args.map((arg) => arg.replaceAll(`{${name}}`, () => value));

/** Returns the command that is stored with the session. Throws if the profile cannot do what the options ask for. */
export function lastingCommand(profile: Profile, options: LaunchOptions): string[] {
  const { model, subagent, permissionMode, resume, args = [], isInline } = options;
  const unsupported = (ability: string, key: string) =>
    new RoamError('refused', `The profile "${profile.name}" has no way to ${ability}.`, {
      cli: `Leave that out, or give the profile \`${key}\` in config.toml.`,
      web: 'Leave that out, or choose another agent.',
    });
  if (model && !profile.model_args) throw unsupported('name a model', 'model_args');
  if (subagent && !profile.subagent_args && !profile.subagent_prefix) {
    throw unsupported('name a subagent', 'subagent_args');
  }
  if (resume === true && !profile.resume_latest_args) {
    throw unsupported('resume its latest conversation', 'resume_latest_args');
  }
  if (resume && resume !== true && !profile.resume_args) throw unsupported('resume a conversation', 'resume_args');
  const modeArgs = permissionMode ? profile.permission_args?.[permissionMode] : [];
  if (!modeArgs) throw unsupported(`run in the mode "${permissionMode}"`, `permission_args.${permissionMode}`);
  if (permissionMode && detectCommandMode(profile, [...profile.command, ...args])) {
    throw new RoamError('refused', 'The command already sets a permission mode.', {
      cli: 'Leave out --permission-mode.',
      web: "Choose “Default permissions”, or take the mode out of the agent's own arguments.",
    });
  }

  // roam adds the arguments that choose the conversation at each launch, so the user must not pass them too.
  const reserved = [profile.new_args?.[0], profile.resume_args?.[0], profile.resume_latest_args?.[0]];
  const clash = args.find((arg) => reserved.includes(arg.split('=')[0]));
  if (clash) {
    throw new RoamError('refused', `With "${clash}" among the agent's arguments, roam could not resume it later.`, {
      cli: 'Use `roam run --resume [CONVERSATION]`.',
      web: 'Take it out of the arguments, and use “Resume a conversation” in Options.',
    });
  }

  return [
    ...profile.command,
    ...(isInline ? (profile.inline_args ?? []).filter((arg) => !args.includes(arg)) : []),
    ...(model ? fillPlaceholder(profile.model_args ?? [], 'model', model) : []),
    ...(subagent ? fillPlaceholder(profile.subagent_args ?? [], 'subagent', subagent) : []),
    ...modeArgs,
    ...args,
  ];
}

/** Returns the arguments that resume the conversation, or undefined if the profile has no way to resume it. */
export function resumeArgs({ resume_args, resume_latest_args }: Profile, { id }: Conversation): string[] | undefined {
  if (id) return resume_args && fillPlaceholder(resume_args, 'conversation', id);
  const resumesWithoutId = resume_args !== undefined && !resume_args.some((arg) => arg.includes('{conversation}'));
  return resumesWithoutId ? resume_args : resume_latest_args;
}

/**
 * Completes one launch, and returns the conversation that the agent will be in. The agent may use `allowedTools` without
 * asking, as well as the MCP tools that are always harmless.
 */
export function prepareLaunch(
  profile: Profile,
  launch: Launch,
  previous: Conversation,
  allowedTools: ToolName[],
): Conversation {
  // The hooks and the tools are usually those of one CLI, but a profile can name a different CLI for each.
  for (const name of new Set([profile.hooks, profile.mcp])) {
    ADAPTERS.get(name || '')?.prepareLaunch(launch, {
      hooks: name === profile.hooks,
      allowedTools: name === profile.mcp ? [...PREAPPROVED_TOOLS, ...allowedTools] : undefined,
      resumedId: (previous.isStarted && previous.id) || undefined,
    });
  }
  const resume = previous.isStarted ? resumeArgs(profile, previous) : undefined;
  const newId = profile.new_args ? randomUUID() : null;
  launch.addArgs(...(resume ?? fillPlaceholder(profile.new_args ?? [], 'conversation', newId ?? '')));
  return resume ? previous : { id: newId, isStarted: false };
}

/** Returns the model that a command names with the profile's `model_args`, if it names one. */
export function modelInCommand({ model_args: [flag] = [] }: Profile, command: string[]): string | undefined {
  return flag && flagValues(command, flag.replace(/=.*/, '')).at(-1);
}
