import { findHome } from '@roam/home/home';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { withUpkeep } from '../server/admin.ts';
import { refuseAgents } from '../server/identity.ts';
import { noteLogin } from '../server/local.ts';

const MARKS = { ok: 'ok', warning: 'warn', failure: 'FAIL' };

export function doctorCommand(program: Command): void {
  jsonCommand(program, 'doctor', 'check this machine and say what to mend; exits 1 if anything fails').action(
    async (flags: JsonFlag) => {
      const home = findHome();
      refuseAgents(home, 'Check the machine');
      noteLogin(home);
      const [findings, { table }] = await Promise.all([
        withUpkeep(({ doctor }) => doctor(home)),
        import('../output/table.ts'),
      ]);
      const rows = findings.flatMap(({ status, check, text, remedy }) => [
        [MARKS[status], check, text],
        ...(remedy ? [['', '', remedy]] : []),
      ]);
      report(flags, findings, ...table(rows));
      if (findings.some(({ status }) => status === 'failure')) process.exitCode = 1;
    },
  );
}
