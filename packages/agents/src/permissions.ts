// Works out which permission mode an agent runs in, so that it cannot start another agent with more freedom than it has.

import { basename } from 'node:path';
import type { Dispatch } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import { PERMISSION_MODES, type PermissionMode } from '@roam/protocol/states';
import type { Adapter } from './adapter-api/adapter.ts';
import { ALL_ADAPTERS, findAdapter } from './adapters/find-adapter.ts';
import type { Profile } from './profile/schema.ts';

/** `PERMISSION_MODES` is ordered from the strictest mode to the loosest. */
const isLooser = (mode: PermissionMode, than: PermissionMode) =>
  PERMISSION_MODES.indexOf(mode) > PERMISSION_MODES.indexOf(than);

const strictest = (modes: (PermissionMode | undefined)[]) => PERMISSION_MODES.find((mode) => modes.includes(mode));

/** The looser modes come first. `plan` comes before `ask`, because its flags can be those of `ask` with one added. */
const DETECTION_ORDER: PermissionMode[] = ['bypass', 'auto', 'edits', 'plan', 'ask'];

/** Package runners. A `-y` straight after one of these belongs to the runner, and not to the agent. */
const PACKAGE_RUNNER = /(^|\/)(npx|bunx|pnpx|exec|dlx)$/;

/** Whether a command runs this CLI, directly or through a shell or a package runner. */
function runsCli(command: string[], { profile, npmPackage }: Adapter): boolean {
  const words = command.flatMap((arg) => arg.split(/[\s;&|]+/));
  return words.some((word) => word.includes(npmPackage) || basename(word).split('@')[0] === profile.command?.[0]);
}

/**
 * Returns the loosest mode that a command line may select, or else the mode that the profile declares. The flags of
 * every CLI are tried, because a user's profile may wrap any of them.
 */
export function detectCommandMode(profile: Profile, command: string[]): PermissionMode | undefined {
  const args = command.filter((arg, index) => arg !== '-y' || !PACKAGE_RUNNER.test(command[index - 1] ?? ''));
  const line = ` ${args.join(' ').replaceAll('=', ' ')} `;
  const hasFlags = (flags: RegExp | undefined) => flags !== undefined && new RegExp(` (${flags.source}) `).test(line);
  const mayBeRun = (adapter: Adapter) =>
    !adapter.permissions.hasCommonFlagNames || adapter === findAdapter(profile) || runsCli(command, adapter);
  const selectsMode = (mode: PermissionMode) =>
    ALL_ADAPTERS.filter(mayBeRun).some(({ permissions }) => hasFlags(permissions.flags[mode]));
  return DETECTION_ORDER.find(selectsMode) ?? profile.permission_mode;
}

/**
 * Returns the mode that a running agent is in. `reportedMode` is the mode that its hooks last reported. If that and
 * the command line disagree, the stricter mode counts.
 */
export function modeOfAgent(profile: Profile, command: string[], reportedMode: string | undefined): PermissionMode {
  const ownAdapter = findAdapter(profile);
  const reported = ownAdapter?.permissions.reportedModes?.get(reportedMode ?? '');

  // This mode limits the agents that this agent starts, so it must never be overestimated. Arguments that only might
  // select a mode are therefore left out, such as free text that happens to contain a flag.
  const isAmbiguous = (arg: string) =>
    /\s/.test(arg) ||
    ALL_ADAPTERS.some((adapter) => adapter.permissions.isAmbiguous?.(arg, command, adapter === ownAdapter));
  const certainArgs = command.filter((arg) => !isAmbiguous(arg));
  const possible = detectCommandMode(profile, command);
  const certain = possible && (detectCommandMode(profile, certainArgs) ?? 'ask');
  return strictest([possible, certain, profile.permission_mode, reported]) ?? 'ask';
}

/** The mode of a profile that has no flags for modes: `ask`, unless its command runs a CLI that is known not to ask. */
function unflaggedMode({ command }: Profile): PermissionMode {
  const modes = ALL_ADAPTERS.flatMap((adapter) => (runsCli(command, adapter) && adapter.permissions.defaultMode) || []);
  return modes[0] ?? 'ask';
}

/**
 * Chooses the mode for an agent (the child) that another agent (the parent) starts, and throws if the child would be
 * looser than the parent. A mode is chosen even if none was requested, because the CLI's own default may be too loose.
 * Returns undefined only if none was requested and the child's profile fixes its mode.
 */
export function modeForChild(
  parent: { profile: string; mode: PermissionMode },
  child: Profile,
  { permissionMode: requested, model, subagent }: Pick<Dispatch, 'permissionMode' | 'model' | 'subagent'>,
): PermissionMode | undefined {
  // The child's mode is later read back from its command line, on which these values stand too.
  const flagLike = [model, subagent].find(
    (value) => value && detectCommandMode({ ...child, permission_mode: undefined }, [value]),
  );
  if (flagLike)
    throw new RoamError('refused', `"${flagLike}" reads as a permission flag.`, 'Name a model or a subagent.');
  const tooLooseError = (mode: PermissionMode) =>
    new RoamError(
      'refused',
      `That would run "${child.name}" in the mode "${mode}", which is looser than this agent's own "${parent.mode}".`,
      'Choose another profile or mode, or ask a person to dispatch it.',
    );
  const fixed = detectCommandMode(child, child.command) ?? (child.permission_args ? undefined : unflaggedMode(child));
  const effective = fixed ?? requested;
  if (effective && isLooser(effective, parent.mode)) throw tooLooseError(effective);
  if (effective) return requested;

  // A child with the parent's profile inherits the parent's mode. Any other child gets `ask` at most.
  const inherits = child.name === parent.profile || !isLooser(parent.mode, 'ask');
  const limit = inherits ? parent.mode : 'ask';
  const mode = PERMISSION_MODES.findLast(
    (candidate) => child.permission_args?.[candidate] && !isLooser(candidate, limit),
  );
  if (!mode) throw tooLooseError('ask');
  return mode;
}
