import { MAX_TURNS } from '@roam/protocol/limits';
import { namePaths, promptLine, turnChangesText } from '@roam/protocol/turn-text';
import type { Turn } from '@roam/protocol/turns';
import type { Command } from 'commander';
import { localTime } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';

const PROMPT_WIDTH = 60;

async function turnLines(turns: Turn[]): Promise<string[]> {
  const { formatTable } = await import('../output/table.ts');
  const rows = turns.map((turn) => [
    `${turn.number}${turn.undone ? ' undone' : ''}`,
    localTime(turn.startedAt),
    promptLine(turn, PROMPT_WIDTH),
    turnChangesText(turn),
    namePaths(turn.changes?.paths ?? [], turn.changes?.files),
  ]);
  return formatTable([['TURN', 'TIME', 'PROMPT', 'CHANGES', 'FILES'], ...rows]);
}

export function turnsCommand(program: Command): void {
  addJsonCommand(
    program,
    'turns <id>',
    "list an agent's turns, with the time, the prompt and the files changed",
  ).action(async (id: string, flags: JsonFlag) => {
    const { api } = connect();
    const turns: Turn[] = [];
    for (let hasEarlier = true; hasEarlier; ) {
      const query = { limit: MAX_TURNS, before: turns[0]?.number };
      const page = await api('GET /sessions/:id/turns', { params: { id }, query, mayTakeLong: true });
      turns.unshift(...page.turns);
      ({ hasEarlier } = page);
    }
    printResult(flags, turns, ...(flags.json || turns.length === 0 ? [] : await turnLines(turns)));
    if (flags.json) return;
    const { number, problem, changes } = turns.findLast(({ endedAt }) => endedAt !== null) ?? {};
    if (turns.length === 0) warn('No agent has had a turn in that session.');
    if (problem) warn(`Turn ${number} has no checkpoint. ${problem}`);
    if (changes?.leftOut.length) warn(`The checkpoint of turn ${number} leaves out ${changes.leftOut.join(', ')}.`);
  });
}
