/** A table for config.toml that defines a profile for the fake agent. `more` are further lines of that table. */
export function profile(name: string, more = '', args: string[] = []): string {
  return `[agents.${name}]
command = ${JSON.stringify(['agent', ...args])}
model_args = ["--model", "{model}"]
new_args = ["--new", "{conversation}"]
resume_args = ["--resume", "{conversation}"]
permission_args = { ask = ["--permission-mode", "manual"], bypass = ["--yolo"] }
input = { prompt = "^> ", enter_delay_ms = 0, clear = ["C-c"] }
${more}\n`;
}

/** The text of a config.toml in which the fake agent is the default. */
export const configText = (settings = '', tables = '') =>
  `default_agent = "fake"\n${settings}\n${profile('fake')}${tables}`;

/** Without both of these, the server would ask the real login shell for them. */
export const CREATOR = { env: { PATH: '/bin' }, umask: 0o022 };
