import type { Profile } from './profile/schema.ts';

const withoutFolder = (word: string) => word.replace(/^.*\//, '');

/** Whether a process with these arguments is one of the agents that roam recognises in a shell. */
export function isAgentCommand(command: string[], profiles: Profile[]): boolean {
  const words = command.map(withoutFolder);
  const program = words[0] === 'node' ? words.slice(1).find((word) => !word.startsWith('-')) : words[0];
  return profiles
    .filter(({ app, state }) => app !== undefined || state.title_ready !== undefined)
    .some(
      ({ name, command: own }) =>
        program?.replace(/\.[cm]?js$/, '') === name ||
        (own.length > 0 && own.every((word, index) => withoutFolder(word) === words[index])),
    );
}
