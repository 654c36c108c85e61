// The files that tell systemd and launchd how to run roam.

export interface Service {
  /** One for each home. */
  name: string;
  command: string[];
  env: Record<string, string>;
  /** Takes the keeper's errors, where the system has no journal. */
  log: string;
}

/** systemd reads C escapes within quotes, and `%` anywhere. */
const unitWord = (word: string) => JSON.stringify(word).replaceAll('%', '%%');

export function systemdUnit({ command: [program = '', ...args], env }: Service): string {
  // `$` names a variable in an argument, but not in the program's own path.
  const words = [program, ...args.map((word) => word.split('$').join('$$'))];
  return `[Unit]
Description=roam, which keeps coding agents alive
StartLimitIntervalSec=0

[Service]
ExecStart=${words.map(unitWord).join(' ')}
${Object.entries(env)
  .map(([name, value]) => `Environment=${unitWord(`${name}=${value}`)}\n`)
  .join('')}Restart=always
RestartSec=2
# Sessions have scopes of their own. These two spare any that could not get one.
KillMode=process
OOMPolicy=continue

[Install]
WantedBy=default.target
`;
}

const xml = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const string = (text: string) => `<string>${xml(text)}</string>`;

export function launchdJob({ name, command, env, log }: Service): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(name)}
  <key>ProgramArguments</key>
  <array>${command.map(string).join('')}</array>
  <key>EnvironmentVariables</key>
  <dict>${Object.entries(env)
    .map(([key, value]) => `<key>${key}</key>${string(value)}`)
    .join('')}</dict>
  <key>StandardErrorPath</key>${string(log)}
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><true/>
  <key>AbandonProcessGroup</key><true/>
  <key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`;
}
