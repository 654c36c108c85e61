import type { Profile } from './profile/schema.ts';

const baseName = (path: string) => path.replace(/^.*\//, '');

/** Whether a process with this command line is one of the agents that roam can recognise in a shell. */
export function isAgentCommand(command: string[], profiles: Profile[]): boolean {
  const args = command.map(baseName);
  // An agent that is installed with npm runs as `node [FLAGS] SCRIPT`.
  const program = args[0] === 'node' ? args.slice(1).find((arg) => !arg.startsWith('-')) : args[0];
  const programName = program?.replace(/\.[cm]?js$/, '');
  const startsWith = (prefix: string[]) =>
    prefix.length > 0 && prefix.every((arg, index) => baseName(arg) === args[index]);
  const recognisable = profiles.filter(
    ({ app, state }) => (app ?? state.title_ready ?? state.title_name) !== undefined,
  );
  return recognisable.some((profile) => programName === profile.name || startsWith(profile.command));
}
