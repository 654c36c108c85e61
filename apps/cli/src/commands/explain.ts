import { age } from '@roam/protocol/session-view';
import type { Command } from 'commander';
import { dialogLines, MESSAGE_HEADINGS, messageRow } from '../output/agent-text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { noteShown } from '../storage/shown-dialogs.ts';

export function explainCommand(program: Command): void {
  jsonCommand(program, 'explain <id>', 'show the evidence for the state, and why a message is held').action(
    async (id: string, flags: JsonFlag) => {
      const explanation = await connect().api('GET /sessions/:id/explanation', { params: { id } });
      noteShown([explanation.session]);
      const { session, reason, evidence, messages } = explanation;
      const { table } = await import('../output/table.ts');
      const facts = evidence.map(({ source, at, text }) => [source, at ? age(at, Date.now()) : 'now', text]);
      const paragraphs = [
        [`"${session.name}" is ${session.state}. ${reason}`],
        facts.length > 0 ? table([['SOURCE', 'WHEN', 'EVIDENCE'], ...facts]) : [],
        session.prompt ? dialogLines(session.prompt) : [],
        messages.length > 0 ? table([MESSAGE_HEADINGS, ...messages.map(messageRow)]) : [],
        session.inbox.held ? [`The next message is held. ${session.inbox.held.text}`] : [],
        session.warnings.map((warning) => `Warning: ${warning}`),
      ].filter((lines) => lines.length > 0);
      report(flags, explanation, ...paragraphs.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines])));
    },
  );
}
