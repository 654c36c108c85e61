import { actorName } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { localTime } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag } from '../output/print.ts';
import { printList } from '../output/report-list.ts';
import { connect } from '../server/connect.ts';

export function auditCommand(program: Command): void {
  addJsonCommand(program, 'audit <id>', 'list who joined, sent, approved, drove and stopped, and when').action(
    async (id: string, flags: JsonFlag) => {
      await printList(
        flags,
        await connect().api('GET /sessions/:id/audit', { params: { id }, query: {} }),
        {
          WHEN: ({ time }) => localTime(time),
          WHO: ({ actor }) => actorName(actor),
          DID: ({ action }) => action,
          WHAT: ({ detail }) => detail,
        },
        'Nothing has been recorded yet.',
      );
    },
  );
}
