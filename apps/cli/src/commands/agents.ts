import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { connect } from '../server/connect.ts';

export function agentsCommand(program: Command): void {
  program
    .command('agents')
    .description('open the dashboard (the same as `roam` with no arguments)')
    .action(async () => {
      if (!process.stdin.isTTY || !process.stdout.isTTY) {
        const remedy = 'Over SSH, use `ssh -t`. In a script, use `roam ls --json`.';
        throw new RoamError('refused', 'The dashboard needs a terminal.', remedy);
      }
      const [{ openDashboard }] = await Promise.all([import('../dashboard/open.tsx'), connect().api('GET /server')]);
      openDashboard();
    });
}
