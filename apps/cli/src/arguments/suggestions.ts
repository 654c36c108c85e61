// Commander suggests a near match for a mistyped option, and for most mistyped commands. This covers the other cases.

import { didYouMean } from '@roam/protocol/near-match';
import { type Argument, type Command, InvalidArgumentError, type Option } from 'commander';

/** Adds a suggestion to the error for a value that is not one of the choices. */
function suggestChoice(input: Option | Argument): void {
  const choices = input.argChoices;
  if (!choices) return;
  input.argParser((value: string) => {
    if (choices.includes(value)) return value;
    throw new InvalidArgumentError(`${didYouMean(value, choices)}Allowed choices are ${choices.join(', ')}.`);
  });
}

/**
 * Some commands, such as `roam trash`, have both subcommands and an action of their own. Commander takes a mistyped
 * subcommand of such a command for an argument, and would report only "too many arguments".
 */
function suggestSubcommand(command: Command): void {
  command.allowExcessArguments().hook('preAction', (_, running) => {
    if (running !== command || command.args.length <= command.registeredArguments.length) return;
    const [typed = ''] = command.args;
    const names = command.commands.map((subcommand) => subcommand.name());
    const suggestion = didYouMean(typed, names).trim();
    if (suggestion) command.error(`error: unknown command '${typed}'. ${suggestion}`);
    command.error(`error: too many arguments for '${command.name()}'. Its subcommands are ${names.join(', ')}.`);
  });
}

/** Call this once, after every command has been added. */
export function addSuggestions(parent: Command): void {
  for (const command of parent.commands) {
    for (const input of [...command.options, ...command.registeredArguments]) suggestChoice(input);
    if (command.commands.length > 0) suggestSubcommand(command);
    addSuggestions(command);
  }
}
