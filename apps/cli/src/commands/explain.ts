import { formatAge } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { dialogLines, MESSAGE_HEADINGS, messageRow } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { notePrintedDialogs } from './shared/printed-dialogs.ts';

export function explainCommand(program: Command): void {
  addJsonCommand(program, 'explain <id>', 'show why a session is in its state, and why a message is held').action(
    async (id: string, flags: JsonFlag) => {
      const explanation = await connect().api('GET /sessions/:id/explanation', { params: { id } });
      notePrintedDialogs([explanation.session]);
      const { session, reason, evidence, messages } = explanation;
      const { formatTable } = await import('../output/table.ts');
      const facts = evidence.map(({ source, at, text }) => [source, at ? formatAge(at, Date.now()) : 'now', text]);
      const paragraphs = [
        [`"${session.name}" is ${session.state}. ${reason}`],
        facts.length > 0 ? formatTable([['SOURCE', 'WHEN', 'EVIDENCE'], ...facts]) : [],
        session.prompt ? dialogLines(session.prompt) : [],
        messages.length > 0 ? formatTable([MESSAGE_HEADINGS, ...messages.map(messageRow)]) : [],
        session.inbox.held ? [`The next message is held. ${session.inbox.held.text}`] : [],
        session.warnings.map((warning) => `Warning: ${warning}`),
      ].filter((lines) => lines.length > 0);
      printResult(flags, explanation, ...paragraphs.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines])));
    },
  );
}
