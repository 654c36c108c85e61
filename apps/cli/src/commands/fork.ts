import { forkedText } from '@roam/protocol/turn-text';
import type { Forked } from '@roam/protocol/turns';
import type { Command } from 'commander';
import { quote } from 'shlex';
import { readTextArgument } from '../arguments/text.ts';
import { parseTurn } from '../arguments/turn.ts';
import { addJsonCommand, type JsonFlag, warn } from '../output/print.ts';
import { startSession } from './shared/start-session.ts';

interface Flags extends JsonFlag {
  turn?: number;
  name?: string;
  agent?: string;
  trust?: boolean;
  attach?: boolean;
}

export function forkCommand(program: Command): void {
  addJsonCommand(
    program,
    'fork <id> [prompt...]',
    'start another agent from a turn, in a new worktree, with the conversation so far',
  )
    .option('--turn <number>', 'start from the end of this turn, and not from now; 0 is the start', parseTurn)
    .option('--name <name>', 'a name for the new session')
    .option('--agent <profile>', 'use another agent, which gets the conversation as a written hand-over')
    .option(
      '--trust',
      "if the session has a stranger's code: run the set-up command, copy the included files, and allow git's hooks",
    )
    .option('--stdin', 'read the prompt from standard input')
    .option('--attach', 'attach to the new session')
    .action(async (id: string, words: string[], flags: Flags, command: Command) => {
      const { turn, agent, trust } = flags;
      const prompt = await readTextArgument(words, command);
      let forked: Forked | undefined;
      const { name } = await startSession(flags, flags.attach === true, async (api, options) => {
        const body = { ...options, turn, agent, trust, prompt };
        forked = await api('POST /sessions/:id/fork', { params: { id }, body, mayTakeLong: true });
        for (const warning of forked.session.warnings) warn(warning);
        return forked.session;
      });
      if (forked && !flags.json)
        warn(forkedText(forked), `Compare the two with: roam diff ${quote(name)} --against ${quote(id)}`);
    });
}
