import { Argument, type Command } from 'commander';
import { candidatesAfter } from '../completion/candidates.ts';
import { SCRIPTS } from '../completion/scripts.ts';
import { plain } from '../output/print.ts';

export function completionCommands(program: Command): void {
  program
    .command('completions')
    .description('print a script for bash, zsh or fish that completes commands, flags and names')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => void process.stdout.write(SCRIPTS[shell]));

  program.command('complete [words...]', { hidden: true }).action(async (words: string[]) => {
    // The shell has not yet taken the quoting off the word that is being typed.
    const begun = (words.at(-1) ?? '').replace(/^["']|\\(.)/g, '$1');
    const all = await candidatesAfter(program, words.slice(0, -1), begun.startsWith('-'));
    const lines = [...new Set(all)].filter((word) => word.startsWith(begun)).map((word) => `${plain(word)}\n`);
    process.stdout.write(lines.join(''), () => process.exit(0));
  });
}
