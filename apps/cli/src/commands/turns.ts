import { MAX_TURNS } from '@roam/protocol/limits';
import { promptLine, turnChangesText } from '@roam/protocol/turn-text';
import type { Turn } from '@roam/protocol/turns';
import type { Command } from 'commander';
import { localTime } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';

const PROMPT_WIDTH = 60;
const MAX_NAMED_FILES = 3;

function filesText({ changes }: Turn): string {
  const named = changes?.paths.slice(0, MAX_NAMED_FILES) ?? [];
  const more = (changes?.files ?? 0) - named.length;
  return named.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

async function turnLines(turns: Turn[]): Promise<string[]> {
  const [{ formatTable }, { clip }] = await Promise.all([
    import('../output/table.ts'),
    import('../terminal/fit-text.ts'),
  ]);
  const rows = turns.map((turn) => [
    `${turn.number}${turn.undone ? ' undone' : ''}`,
    localTime(turn.startedAt),
    clip(promptLine(turn), PROMPT_WIDTH),
    turnChangesText(turn),
    filesText(turn),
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
