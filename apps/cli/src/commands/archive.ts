import type { RemovedSession } from '@roam/protocol/repos';
import { archivedLines } from '@roam/protocol/work-text';
import { type Command, Option } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { environmentToSend } from '../server/environment.ts';
import { actOnEach } from './shared/act-on-each.ts';
import { findTargets, TARGETS_HELP } from './shared/targets.ts';

interface Flags extends JsonFlag {
  force?: boolean;
  merged?: boolean;
}

const linesOf = ({ name, cleanUp }: RemovedSession) => [`Archived "${name}".`, ...archivedLines(cleanUp)];

async function archiveTargets(words: string[], flags: Flags): Promise<void> {
  const server = connect();
  // The server gets the user's own word, so that it can refuse a name that is not given in full.
  const archive = ({ reference }: { reference: string }) =>
    server.api('POST /sessions/:id/archive', {
      params: { id: reference },
      query: { force: flags.force },
      mayTakeLong: true,
    });
  const targets = await findTargets(server, words);
  // Sessions can share a worktree, which goes with the last of them.
  if (targets.type !== 'one') return actOnEach(server, flags, targets, { act: archive, linesOf, isSerial: true });
  const archived = await archive(targets);
  printResult(flags, archived, ...linesOf(archived));
}

async function archiveMerged(flags: Flags): Promise<void> {
  const result = await connect().api('POST /archive/merged', { mayTakeLong: true });
  const lines = [
    ...result.archived.flatMap(linesOf),
    ...result.kept.map(({ name, reason }) => `Kept "${name}". ${reason}`),
  ];
  printResult(flags, result, ...(lines.length > 0 ? lines : ["No agent's work is merged."]));
}

export function archiveCommands(program: Command): void {
  const summary = 'hide an ended session and remove its worktree as `rm` would, but keep its history';
  addJsonCommand(program, 'archive [id...]', `${summary}. ${TARGETS_HELP}. A name must be given in full`)
    .summary(summary)
    .option('-f, --force', 'stop the session first if it is running, and save unsaved work under a rescue ref')
    .addOption(new Option('--merged', 'archive every agent whose work is merged').conflicts('force'))
    .action((words: string[], flags: Flags, command: Command) => {
      if ((words.length === 0) === !flags.merged) command.error('error: give either ids, a filter or --merged');
      return flags.merged ? archiveMerged(flags) : archiveTargets(words, flags);
    });

  addJsonCommand(program, 'unarchive <archived-id>', 'bring an archived session back, with its worktree').action(
    async (id: string, flags: JsonFlag) => {
      const server = connect();
      const body = { env: environmentToSend(server) };
      const session = await server.api('POST /sessions/:id/unarchive', { params: { id }, body, mayTakeLong: true });
      const { name, worktree, agent, notes } = session;
      const { quote } = await import('shlex');
      const next = `\`roam respawn ${quote(name)}\` ${agent ? 'resumes the agent' : 'starts it again'}.`;
      const lines = [`"${name}" is back${worktree ? `, in the worktree ${worktree.path}` : ''}.`, ...notes];
      printResult(flags, session, ...lines, ...(session.process === 'exited' ? [next] : []));
    },
  );
}
