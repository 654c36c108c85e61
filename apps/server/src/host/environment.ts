import { ALL_ADAPTERS } from '@roam/agents/adapters/find-adapter';
import { ISSUER_VARIABLE, SESSION_VARIABLE, TOKEN_VARIABLE } from '@roam/home/home';
import { readUmask, UMASK_VARIABLE, withUmask } from '@roam/home/umask';
import { loginEnvironment } from './login-shell.ts';

type Variables = Record<string, string>;

/**
 * A session does not inherit these variables, because they describe the terminal and login of the client that created
 * it.
 */
const DROPPED_VARIABLES = [
  // These describe the creator's terminal, its size, and any multiplexer around it.
  /^(TERM|TERMCAP|TERM_(PROGRAM|PROGRAM_VERSION|SESSION_ID|FEATURES)|COLORFGBG|COLUMNS|LINES|WINDOWID|LC_TERMINAL\w*)$/,
  /^(TMUX|TMUX_PANE|STY|WINDOW|ZELLIJ\w*|INSIDE_EMACS|VIM_TERMINAL|NVIM|TERMINAL_EMULATOR|VTE_VERSION|XTERM_\w+)$/,
  /^(ITERM|KITTY|WEZTERM|ALACRITTY|GHOSTTY|KONSOLE|GNOME_TERMINAL|WT|WARP|VSCODE)_\w+$/,
  // These describe the creator's login and shell, which the session will outlive.
  /^(SSH_TTY|SSH_CLIENT|SSH_CONNECTION|GPG_TTY|SHLVL|OLDPWD|_)$/,
  // These are set when an agent or a Node parent process ran the command.
  ...ALL_ADAPTERS.map(({ commandVariables }) => commandVariables),
  /^ROAM_(TOKEN|AGENT_HOME|PROCESS|TOOLS)$/,
  /^NODE_(CHANNEL_FD|CHANNEL_SERIALIZATION_MODE|UNIQUE_ID)$/,
];

const AGENT_DEFAULTS: Variables = Object.assign({}, ...ALL_ADAPTERS.map(({ sessionVariables }) => sessionVariables));

const UTF8_LOCALE = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';

/** Returns the part of a creator's or a login shell's environment that a session inherits. */
export function inheritedVariables(source: Variables): Variables {
  const isKept = (name: string) => /^[^=]+$/.test(name) && !DROPPED_VARIABLES.some((pattern) => pattern.test(name));
  const env = Object.fromEntries(Object.entries(source).filter(([name]) => isKept(name)));
  // VS Code's password helper works only through the variables that were just dropped.
  if (source.VSCODE_GIT_ASKPASS_MAIN) delete env.GIT_ASKPASS;
  // The session's terminal is UTF-8, so a UTF-8 locale is set unless the user chose a locale.
  if (!env.LC_ALL && !env.LC_CTYPE && /^(C|POSIX|)$/.test(env.LANG ?? '')) env.LANG = UTF8_LOCALE;
  return env;
}

/** Returns the environment and the umask from a request. If the request lacks either, the login shell's is used. */
export async function creatorEnvironment({ env, umask }: { env?: Variables; umask?: number }): Promise<Variables> {
  const source = env ?? (await loginEnvironment());
  const lacksUmask = env !== undefined && umask === undefined && !(UMASK_VARIABLE in env);
  return withUmask(inheritedVariables(source), lacksUmask ? readUmask(await loginEnvironment()) : umask);
}

/** Adds the variables that roam sets at each launch. */
export function withLaunchVariables(own: Variables, id: string, cwd: string, homeRoot: string): Variables {
  return {
    ...AGENT_DEFAULTS,
    ...own,
    ...(own[TOKEN_VARIABLE] && { [ISSUER_VARIABLE]: homeRoot }),
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
    TERM_PROGRAM: 'roam',
    PWD: cwd,
    ROAM_HOME: homeRoot,
    [SESSION_VARIABLE]: id,
  };
}
