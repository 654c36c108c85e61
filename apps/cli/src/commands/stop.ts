import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { actOnEach } from './shared/act-on-each.ts';
import { findTargets, TARGETS_HELP } from './shared/targets.ts';

const stoppedLines = (session: Session) => [`"${session.name}" ${describeEnd(session)}.`];

export function stopCommand(program: Command): void {
  const summary = 'stop a session and every process that it started; its history is kept';
  addJsonCommand(program, 'stop <id...>', `${summary}. ${TARGETS_HELP}`)
    .summary(summary)
    .alias('kill')
    .action(async (words: string[], flags: JsonFlag) => {
      const server = connect();
      const stop = (id: string) => server.api('POST /sessions/:id/stop', { params: { id } });
      const targets = await findTargets(server, words);
      if (targets.type !== 'one')
        return actOnEach(server, flags, targets, { act: ({ session }) => stop(session.id), linesOf: stoppedLines });
      const session = await stop(targets.reference);
      printResult(flags, session, ...stoppedLines(session));
    });
}
