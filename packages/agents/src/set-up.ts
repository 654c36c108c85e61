// A worktree's set-up command runs in the agent's terminal, and then gives way to the agent.

/** The id of the status reports between which the terminal is not yet the agent's. */
export const SET_UP_ID = 'roam-set-up';

const report = (state: string) => String.raw`printf '\033]7501;state=${state}:id=${SET_UP_ID}\007'`;

/** Its arguments are the folder, the marker, a shell, that shell's line, and then the agent's command. */
const SCRIPT = String.raw`
${report('working')}
printf 'roam: setting up the worktree: %s\n' "$4"
(cd "$1" && PWD=$1 exec "$3" -c "$4") </dev/null || {
  code=$?
  printf '\nroam: the set-up failed with code %s. Mend it, and use "roam respawn".\n' "$code"
  exit "$code"
}
: >"$2"
printf '\nroam: the set-up is done.\n\n'
${report('clear')}
shift 4
exec "$@"`;

export interface SetUp {
  folder: string;
  /** The file that is made once it has succeeded. */
  marker: string;
  shell: string;
  line: string;
}

export function afterSetUp({ folder, marker, shell, line }: SetUp, command: string[]): string[] {
  return ['/bin/sh', '-c', SCRIPT, 'sh', folder, marker, shell, line, ...command];
}
