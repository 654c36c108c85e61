const ONE_KEY = /\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\x1b?[^\x1b]|\x1b/gsu;

/** With kitty's keyboard protocol, a terminal may also report the release of any key, and Shift, Ctrl or Alt alone. */
const NOT_A_PRESS = /^\x1b\[(?:[\d:]*;\d*:3|574[45]\d\b)/;

/** Splits what a terminal sent into the bytes of each key that was pressed. */
export const keyPresses = (input: string) => (input.match(ONE_KEY) ?? []).filter((key) => !NOT_A_PRESS.test(key));
