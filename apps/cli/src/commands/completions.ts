import { Argument, type Command } from 'commander';
import { candidatesAfter } from '../completion/candidates.ts';
import { SCRIPTS } from '../completion/scripts.ts';
import { escapeControls } from '../output/print.ts';

/**
 * bash splits `s:wor` into three words, and replaces only what follows the colon. This joins such words again.
 * `keptLength` is the length of the part of the last word that bash keeps.
 */
function joinAtColons(pieces: string[]): { words: string[]; keptLength: number } {
  const words: string[] = [];
  for (const [at, piece] of pieces.entries()) {
    const isJoined = piece === ':' || (pieces[at - 1] === ':' && piece !== '');
    words.push(isJoined ? `${words.pop() ?? ''}${piece}` : piece);
  }
  const last = words.at(-1) ?? '';
  return { words, keptLength: last === pieces.at(-1) ? 0 : last.lastIndexOf(':') + 1 };
}

export function completionCommands(program: Command): void {
  program
    .command('completions')
    .description('print a script for bash, zsh or fish that completes commands, flags and names')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => {
      process.stdout.write(SCRIPTS[shell]);
    });

  program.command('complete [words...]', { hidden: true }).action(async (pieces: string[]) => {
    const { words, keptLength } = joinAtColons(pieces);
    // The word that is being completed still has its shell quoting, so remove that.
    const prefix = (words.at(-1) ?? '').replace(/^["']|\\(.)/g, '$1');
    const all = await candidatesAfter(program, words.slice(0, -1), prefix);
    const lines = [...new Set(all)]
      .filter((word) => word.startsWith(prefix))
      .map((word) => `${escapeControls(word.slice(keptLength))}\n`);
    process.stdout.write(lines.join(''), () => process.exit(0));
  });
}
