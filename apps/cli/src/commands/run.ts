import type { Dispatch } from '@roam/protocol/agents';
import type { Placement } from '@roam/protocol/repos';
import { PERMISSION_MODES } from '@roam/protocol/states';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { checkDuration } from '../arguments/duration.ts';
import { textFrom } from '../arguments/text.ts';
import { jsonCommand, warn } from '../output/print.ts';
import { type PlaceFlags, startHere, withPlaceFlags } from './shared/start-session.ts';

type Choices = Pick<
  Dispatch,
  'agent' | 'model' | 'subagent' | 'permissionMode' | 'resume' | 'every' | 'cron' | 'coordinator' | 'stallAfter'
>;
type Flags = PlaceFlags & Choices & Placement & { command?: boolean; attach?: boolean };

function parsePullRequest(text: string): number {
  if (/^#?[1-9]\d{0,8}$/.test(text)) return Number(text.replace('#', ''));
  throw new InvalidArgumentError("Give a pull request's number, such as 123.");
}

export function runCommand(program: Command): void {
  const run = jsonCommand(program, 'run [prompt...]', 'dispatch an agent in the background')
    .usage("[options] [prompt] [-- the agent's own arguments...]")
    .option('--agent <profile>', 'which: claude, codex, gemini, or a profile of your own')
    .option('--model <model>', 'the model that it uses')
    .option('--subagent <name>', "one of the agent's own named agents")
    .addOption(new Option('--permission-mode <mode>', 'what it may do without asking').choices(PERMISSION_MODES));
  withPlaceFlags(run, 'words of the prompt')
    .option('--repo <name>', "start from a known repository's default branch, freshly fetched; --cwd is then within it")
    .option('--base <ref>', 'start from this branch, tag or commit')
    .option('--branch <name>', 'name its branch, or work on one that exists')
    .addOption(
      new Option('--pr <number>', 'work on a pull request').argParser(parsePullRequest).conflicts(['base', 'branch']),
    )
    .option('--trust', "give a fork's pull request the set-up command, the included files and git's hooks")
    .addOption(new Option('--no-worktree', 'work in the folder itself').conflicts(['base', 'branch', 'pr']))
    .option('--resume [conversation]', "adopt a conversation begun outside roam (the folder's latest by default)")
    .addOption(
      new Option('--every <time>', 'repeat the prompt, such as every 15m').argParser(checkDuration).conflicts('cron'),
    )
    .option('--cron <expression>', 'send the prompt at these times, such as "0 9 * * 1-5"')
    .option('--coordinator', 'it leads a team, and is told how')
    .option('--stall-after <time>', 'tell its coordinator if it shows no progress for this long', checkDuration)
    .option('--command', "the prompt is one of the agent's own commands, such as /review")
    .option('--stdin', 'read the prompt from standard input')
    .option('--attach', 'attach to it at once')
    .action(async (operands: string[], flags: Flags) => {
      // Commander does not say which operands followed `--`.
      const args = process.argv.includes('--') ? process.argv.slice(process.argv.indexOf('--') + 1) : [];
      const words = operands.slice(0, operands.length - args.length);
      let { resume } = flags;
      // An id is one word, so this is the prompt after a bare --resume.
      if (typeof resume === 'string' && /\s/.test(resume) && words.length === 0) {
        words.push(resume);
        resume = true;
      }
      const { agent, model, subagent, permissionMode, every, cron, command, repo, base, branch, pr, worktree } = flags;
      const prompt = await textFrom(words, run);
      const choices = { agent, model, subagent, permissionMode, resume, every, cron, command, prompt, args };
      const body = {
        ...choices,
        coordinator: flags.coordinator,
        stallAfter: flags.stallAfter,
        repo,
        base,
        branch,
        pr,
        trust: flags.trust,
        worktree,
      };

      const { dormant, inbox } = await startHere(flags, flags.attach === true, async (api, place) => {
        const session = await api('POST /agents', { body: { ...body, ...place }, isPatient: true });
        for (const warning of session.warnings) warn(warning);
        return session;
      });
      if (dormant && inbox.held && !flags.json) warn(inbox.held.text);
    });
}
