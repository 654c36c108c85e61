// The files that tell systemd and launchd how to run roam.

export interface Service {
  /** The service's name. Each home has its own. */
  name: string;
  command: string[];
  env: Record<string, string>;
  /** The file for the keeper's standard error under launchd. systemd uses its journal instead. */
  log: string;
}

/**
 * Quotes a word for a unit file, whose rules are not a shell's: systemd reads C escapes inside quotes, and expands `%`
 * everywhere.
 */
const quoteForSystemd = (word: string) => JSON.stringify(word).replaceAll('%', '%%');

export function systemdUnit({ command: [program = '', ...args], env }: Service): string {
  // systemd expands `$` in arguments, but not in the program's path.
  const words = [program, ...args.map((word) => word.split('$').join('$$'))];
  return `[Unit]
Description=roam, which keeps coding agents alive
StartLimitIntervalSec=0

[Service]
ExecStart=${words.map(quoteForSystemd).join(' ')}
${Object.entries(env)
  .map(([name, value]) => `Environment=${quoteForSystemd(`${name}=${value}`)}\n`)
  .join('')}Restart=always
RestartSec=2
# Sessions have scopes of their own. These two settings protect any session that could not get a scope.
KillMode=process
OOMPolicy=continue

[Install]
WantedBy=default.target
`;
}

const escapeXml = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const plistString = (text: string) => `<string>${escapeXml(text)}</string>`;

export function launchdJob({ name, command, env, log }: Service): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${plistString(name)}
  <key>ProgramArguments</key>
  <array>${command.map(plistString).join('')}</array>
  <key>EnvironmentVariables</key>
  <dict>${Object.entries(env)
    .map(([key, value]) => `<key>${key}</key>${plistString(value)}`)
    .join('')}</dict>
  <key>StandardErrorPath</key>${plistString(log)}
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><true/>
  <key>AbandonProcessGroup</key><true/>
  <key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`;
}
