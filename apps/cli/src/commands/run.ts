import { localTimeZone } from '@roam/dashboard/schedule-text';
import type { Dispatch, Message } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import { AUTO_MACHINE, qualifiedName } from '@roam/protocol/machine-text';
import type { Placement } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import { formatCommand } from '@roam/protocol/session-text';
import { PERMISSION_MODES } from '@roam/protocol/states';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { checkDuration } from '../arguments/duration.ts';
import { readTextArgument } from '../arguments/text.ts';
import { addJsonCommand, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { textForFiles, uploadFiles } from '../server/upload-files.ts';
import { type FileFlag, fileOption, readFileFlag } from './shared/file-flag.ts';
import { addWaitFlags, deadlineFor, type WaitFlags, waitForReply } from './shared/follow-message.ts';
import { addSessionFlags, type SessionFlags, startSession } from './shared/start-session.ts';

type AgentFlags = Pick<
  Dispatch,
  | 'agent'
  | 'model'
  | 'subagent'
  | 'permissionMode'
  | 'resume'
  | 'force'
  | 'every'
  | 'cron'
  | 'coordinator'
  | 'stallAfter'
>;
type Flags = SessionFlags &
  WaitFlags &
  AgentFlags &
  FileFlag &
  Placement & { command?: boolean; attach?: boolean; stdin?: boolean };

function parsePullRequest(text: string): number {
  if (/^#?[1-9]\d{0,8}$/.test(text)) return Number(text.replace('#', ''));
  throw new InvalidArgumentError("Give a pull request's number, such as 123.");
}

/** An agent with no prompt is renamed after its first prompt, and an odd name could be taken for a flag or a link. */
function attachHint(session: Session, isNameFinal: boolean): string {
  const { id, name, dormant, machine } = session;
  const isPlain = isNameFinal && machine !== AUTO_MACHINE && /^[\p{L}\p{N}][^:]*$/u.test(name);
  const command = formatCommand(['roam', 'attach', isPlain ? qualifiedName(session) : id]);
  const where = qualifiedName(session) === name ? '' : ` on ${machine}`;
  return `${dormant ? 'Queued' : 'Started'} "${name}"${where}. Attach with: ${command}`;
}

/** A dispatch stores its prompt as the first message in the agent's inbox. */
async function firstMessage({ id, name }: Session): Promise<Message> {
  const query = { limit: 1, oldest: true };
  const [message] = await connect().api('GET /sessions/:id/messages', { params: { id }, query });
  if (message) return message;
  throw new RoamError('unknown-message', `"${name}" has no prompt to reply to.`, '`roam send --wait` sends one.');
}

export function runCommand(program: Command): void {
  const run = addJsonCommand(program, 'run [prompt...]', 'dispatch an agent in the background')
    .usage("[options] [prompt] [-- the agent's own arguments...]")
    .option('--agent <profile>', 'the agent to run: one that `roam profiles` lists, such as claude or codex')
    .option('--model <model>', 'the model for the agent to use')
    .option('--subagent <name>', "run one of the agent's own subagents")
    .addOption(
      new Option('--permission-mode <mode>', 'what the agent may do without asking').choices(PERMISSION_MODES),
    );
  addSessionFlags(run, 'words of the prompt', ', or auto for the one with the most room')
    .option(
      '--repo <name|url>',
      'start from the latest default branch of a repository, which is cloned if need be; --cwd is then relative to that repository',
    )
    .option('--base <ref>', 'start from this branch, tag or commit')
    .option('--branch <name>', 'the name of a new branch, or an existing branch to work on')
    .addOption(
      new Option('--pr <number>', 'work on a pull request').argParser(parsePullRequest).conflicts(['base', 'branch']),
    )
    .option(
      '--trust',
      "trust a pull request from a fork: run the set-up command, copy the included files, and allow git's hooks",
    )
    .addOption(
      new Option('--no-worktree', 'work in the folder itself, without a worktree').conflicts(['base', 'branch', 'pr']),
    )
    .option(
      '--resume [conversation]',
      "adopt a conversation that was started outside roam (without an id: choose from a list, or in a script the folder's latest)",
    )
    .option('--force', 'with --resume: adopt the conversation even if another process may have it open')
    .option(
      '--copy-changes',
      "work in a new worktree, even with --resume, and copy the folder's uncommitted changes into it",
    )
    .addOption(
      new Option('--every <time>', 'repeat the prompt at this interval, such as 15m')
        .argParser(checkDuration)
        .conflicts('cron'),
    )
    .addOption(
      new Option('--cron <expression>', 'send the prompt at these times, such as "0 9 * * 1-5"').conflicts('wait'),
    )
    .option('--coordinator', 'make the agent the leader of a team, with instructions for that role')
    .option(
      '--stall-after <time>',
      "tell the agent's coordinator if the agent shows no progress for this long",
      checkDuration,
    )
    .option('--command', "the prompt is one of the agent's own commands, such as /review")
    .option('--stdin', 'read the prompt from standard input')
    .addOption(fileOption())
    .addOption(new Option('--attach', 'attach to the new session').conflicts('wait'));
  addWaitFlags(run).action(async (operands: string[], flags: Flags) => {
    const deadline = deadlineFor(flags, run);
    // Commander does not say which operands followed `--`.
    const args = process.argv.includes('--') ? process.argv.slice(process.argv.indexOf('--') + 1) : [];
    const words = operands.slice(0, operands.length - args.length);
    let { resume } = flags;
    // A conversation id has no spaces, so this value is really the prompt, which followed a bare --resume.
    if (typeof resume === 'string' && /\s/.test(resume) && words.length === 0) {
      words.push(resume);
      resume = true;
    }
    const { agent, model, subagent, permissionMode, every, cron, command, repo, base, branch, pr, worktree } = flags;
    const localFiles = await readFileFlag(flags);
    const prompt = (await readTextArgument(words, run)) ?? textForFiles(localFiles);
    if (flags.wait && prompt === undefined) run.error('error: --wait needs a prompt');
    const agentFields = { agent, model, subagent, permissionMode, resume, every, cron, command, prompt, args };
    const body = {
      ...agentFields,
      timeZone: cron && localTimeZone(),
      force: flags.force,
      coordinator: flags.coordinator,
      stallAfter: flags.stallAfter,
      repo,
      base,
      branch,
      pr,
      trust: flags.trust,
      worktree,
      copyChanges: flags.copyChanges,
    };
    const canAsk = process.stdin.isTTY && process.stdout.isTTY && !flags.json && !flags.stdin;
    const asks = resume === true && canAsk && repo === undefined && flags.on === undefined;
    // The library that measures the list's text is slow to load, and every command would pay for it.
    const chosen = asks ? await (await import('./shared/choose-conversation.ts')).chooseConversation(flags) : {};

    const started = await startSession(flags, flags.attach === true, async (api, options) => {
      const files = await uploadFiles(api, localFiles);
      const session = await api('POST /agents', {
        body: { ...body, ...options, ...chosen, files },
        mayTakeLong: true,
      });
      for (const warning of session.warnings) warn(warning);
      return session;
    });
    if (!flags.json) {
      warn(attachHint(started, prompt !== undefined || flags.name !== undefined));
      if (started.dormant && started.inbox.held && !flags.wait) warn(started.inbox.held.text);
    }
    if (flags.wait) await waitForReply(await firstMessage(started), flags, deadline);
  });
}
