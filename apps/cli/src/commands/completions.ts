import { Argument, type Command } from 'commander';
import { candidatesAfter } from '../completion/candidates.ts';
import { SCRIPTS } from '../completion/scripts.ts';
import { escapeControls } from '../output/print.ts';

export function completionCommands(program: Command): void {
  program
    .command('completions')
    .description('print a script for bash, zsh or fish that completes commands, flags and names')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => {
      process.stdout.write(SCRIPTS[shell]);
    });

  program.command('complete [words...]', { hidden: true }).action(async (words: string[]) => {
    // The word that is being completed still has its shell quoting, so remove that.
    const prefix = (words.at(-1) ?? '').replace(/^["']|\\(.)/g, '$1');
    const all = await candidatesAfter(program, words.slice(0, -1), prefix.startsWith('-'));
    const lines = [...new Set(all)]
      .filter((word) => word.startsWith(prefix))
      .map((word) => `${escapeControls(word)}\n`);
    process.stdout.write(lines.join(''), () => process.exit(0));
  });
}
