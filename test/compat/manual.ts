// Reads the tables of a release's manual.

import type { Release } from './releases.ts';

export interface DocumentedCommand {
  /** The command's name, such as `proc run`. */
  name: string;
  /** The command's arguments, such as `<id>` and `[text...]`. */
  operands: string[];
  /** `usage` is such as `-n, --lines <count>`. */
  flags: { usage: string; description: string }[];
}

function tableRows(markdown: string): string[][] {
  return markdown
    .split('\n')
    .filter((line) => line.startsWith('| '))
    .map((line) => line.split(/(?<!\\)\|/).slice(1, -1))
    .map((cells) => cells.map((cell) => cell.trim().replaceAll('\\|', '|')));
}

export function documentedCommands(release: Release): DocumentedCommand[] {
  const commands: DocumentedCommand[] = [];
  for (const [first = '', description = '', json] of tableRows(release.read('docs/cli.md'))) {
    const [, name, operands = ''] = /^\*\*`([a-z]+(?: [a-z]+)?)(.*)`\*\*$/.exec(first) ?? [];
    const [, usage] = /^&emsp;`(.+)`$/.exec(first) ?? [];
    if (usage) commands.at(-1)?.flags.push({ usage, description });
    if (!name) continue;
    const flags = json ? [{ usage: '--json', description: '' }] : [];
    commands.push({ name, operands: operands.match(/<[^>]+>|\[[^\]]+\]|-- \S+/g) ?? [], flags });
  }
  return commands;
}

/** The names of the settings, such as `port` and `repos.NAME.setup`. */
export function documentedSettings(release: Release): string[] {
  return tableRows(release.read('docs/configuration.md')).flatMap(([first = '']) => /^`(.+)`$/.exec(first)?.[1] ?? []);
}

/** The frames that the server sends on its WebSockets, each with the fields that the manual names. */
export function documentedServerFrames(release: Release): { type: string; fields: string[] }[] {
  const page = release.read('docs/protocol.md');
  const events = /^## `\/api\/v1\/events`\n\n(.+?)\n\n/ms.exec(page)?.[1] ?? '';
  const attach = tableRows(/^\| From the server.+?\n\n/ms.exec(page)?.[0] ?? '').map(([frame]) => frame);
  return [...[events, ...attach].join('\n').matchAll(/`([a-z-]+) \{(.+?)\}`/g)].map(([, type = '', fields = '']) => ({
    type,
    fields: fields.split(', '),
  }));
}
