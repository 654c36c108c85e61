// A worktree's set-up command runs in the agent's own terminal. If it succeeds, the agent replaces it there.

/** The id of the two status reports that mark the start and the end of the set-up. */
export const SETUP_REPORT_ID = 'roam-set-up';

const report = (state: string) => String.raw`printf '\033]7501;state=${state}:id=${SETUP_REPORT_ID}\007'`;

/**
 * The script's arguments are the four fields of `SetupCommand`, and then the agent's command. No value is written into
 * the script's text, so none needs quoting.
 */
const SCRIPT = String.raw`
${report('working')}
printf 'roam: setting up the worktree: %s\n' "$4"
(cd "$1" && PWD=$1 exec "$3" -c "$4") </dev/null || {
  code=$?
  printf '\nroam: the set-up failed with code %s. Fix the problem, and then run "roam respawn".\n' "$code"
  exit "$code"
}
: >"$2"
printf '\nroam: the set-up is done.\n\n'
${report('clear')}
shift 4
exec "$@"`;

export interface SetupCommand {
  folder: string;
  /** The file to create once the set-up has succeeded. */
  marker: string;
  shell: string;
  /** The command line for that shell to run. */
  line: string;
}

/** Returns a command that runs the set-up, and then `command` if the set-up succeeds. */
export function afterSetUp({ folder, marker, shell, line }: SetupCommand, command: string[]): string[] {
  return ['/bin/sh', '-c', SCRIPT, 'sh', folder, marker, shell, line, ...command];
}
