import { RoamError } from '@roam/protocol/errors';
import { PERMISSION_MODES, type PermissionMode } from '@roam/protocol/states';
import type { Profile } from './profile/schema.ts';

const rank = (mode: PermissionMode) => PERMISSION_MODES.indexOf(mode);
const strictest = (modes: PermissionMode[]) => PERMISSION_MODES.find((mode) => modes.includes(mode));

/** The flags of all three agents, loosest first, since a user's profile may wrap any of them. */
const FLAGS: [PermissionMode, RegExp][] = [
  [
    'bypass',
    / (--dangerously-(skip|bypass-approvals)\S*|--yolo|-y|\S*bypassPermissions|\S*danger-full-access\S*|--approval-mode yolo) /,
  ],
  ['auto', / (--permission-mode auto|--approve-for-me|--full-auto) /],
  ['edits', / (--permission-mode acceptEdits|--approval-mode auto_edit|(-s|--sandbox) workspace-write) /],
  ['plan', / (--(permission|approval)-mode (plan|dontAsk)|(-s|--sandbox) read-only (-a|--ask-for-approval) never) /],
  ['ask', / (--(permission|approval)-mode (manual|default)|(-s|--sandbox) read-only) /],
];

const REPORTED = new Map<string | undefined, PermissionMode>([
  ['plan', 'plan'],
  ['dontAsk', 'plan'],
  ['default', 'ask'],
  ['acceptEdits', 'edits'],
  ['auto', 'auto'],
  ['bypassPermissions', 'bypass'],
]);

/** These have a `-y` of their own. */
const LAUNCHER = /(^|\/)(npx|bunx|pnpx|exec|dlx)$/;

/** The loosest mode that a command line may set, if it sets one. */
export function modeOfCommand(profile: Profile, command: string[]): PermissionMode | undefined {
  const words = command.filter((word, index) => word !== '-y' || !LAUNCHER.test(command[index - 1] ?? ''));
  const line = ` ${words.join(' ').replaceAll('=', ' ')} `;
  return FLAGS.find(([, flags]) => flags.test(line))?.[0] ?? profile.permission_mode;
}

/** What an agent may do now. Where its launch and its hooks disagree, the stricter counts. */
export function modeOfAgent(profile: Profile, command: string[], reported: string | undefined): PermissionMode {
  // Codex reports "default" whatever its sandbox is.
  const live = profile.hooks === 'claude' ? REPORTED.get(reported) : undefined;
  // A guess may make a child seem looser than it is, but never its parent.
  const isCertain = (word: string) =>
    !/\s/.test(word) &&
    (word !== '-y' || profile.hooks === 'gemini') &&
    (!word.includes('danger-full-access') || command.some((other) => /\bnever\b/.test(other)));
  const guessed = modeOfCommand(profile, command);
  const certain = guessed && (modeOfCommand(profile, command.filter(isCertain)) ?? 'ask');
  return strictest([guessed, certain, profile.permission_mode, live].filter((mode) => mode !== undefined)) ?? 'ask';
}

/**
 * The mode to launch an agent's agent in, or nothing where its profile fixes that. It is always spelled out, since
 * the CLI's own default may be looser than the parent.
 */
export function modeForChild(
  parent: { profile: string; mode: PermissionMode },
  child: Profile,
  asked: PermissionMode | undefined,
): PermissionMode | undefined {
  const tooLoose = (mode: PermissionMode) =>
    new RoamError(
      'refused',
      `That would run "${child.name}" in the mode "${mode}", which is looser than this agent's own "${parent.mode}".`,
      'Choose another profile or mode, or ask a person to dispatch it.',
    );
  const fixed = modeOfCommand(child, child.command) ?? (child.permission_args ? undefined : 'ask');
  const wanted = fixed ?? asked;
  if (wanted && rank(wanted) > rank(parent.mode)) throw tooLoose(wanted);
  if (wanted) return asked;

  const most = child.name === parent.profile ? parent.mode : strictest([parent.mode, 'ask']);
  const mode = PERMISSION_MODES.findLast(
    (other) => child.permission_args?.[other] && rank(other) <= rank(most ?? 'ask'),
  );
  if (!mode) throw tooLoose('ask');
  return mode;
}
