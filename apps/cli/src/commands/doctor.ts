import { findHome } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { reportFailedResult } from '../output/failure.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { withAdmin } from '../server/admin.ts';
import { refuseAgents } from '../server/identity.ts';
import { warnIfLoggedInElsewhere } from '../server/local.ts';

const MARKS = { ok: 'ok', warning: 'warn', failure: 'FAIL' };

export function doctorCommand(program: Command): void {
  addJsonCommand(program, 'doctor', 'check this machine and say what to fix; exits 1 if any check fails').action(
    async (flags: JsonFlag) => {
      const home = findHome();
      refuseAgents(home, 'Check the machine');
      warnIfLoggedInElsewhere(home);
      const [findings, { formatTable }] = await Promise.all([
        withAdmin(({ doctor }) => doctor(home)),
        import('../output/table.ts'),
      ]);
      const rows = findings.flatMap(({ status, check, text, remedy }) => [
        [MARKS[status], check, text],
        ...(remedy ? [['', '', remedy]] : []),
      ]);
      printResult(flags, findings, ...formatTable(rows));
      const failed = findings.filter(({ status }) => status === 'failure').map(({ check }) => check);
      if (failed.length > 0)
        reportFailedResult(
          new RoamError('not-ready', `These checks failed: ${failed.join(', ')}.`, 'Each finding has its remedy.'),
        );
    },
  );
}
