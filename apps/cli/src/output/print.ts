import type { Command } from 'commander';

/** Shows control characters as symbols, so that a name or a path cannot act on the terminal. */
export function plain(text: string): string {
  return text.replace(/[\x00-\x1f\x7f-\x9f]/g, (control) =>
    control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\ufffd',
  );
}

export interface JsonFlag {
  json?: boolean;
}

/** Adds a command that can print JSON. */
export function jsonCommand(parent: Command, signature: string, description: string): Command {
  return parent.command(signature).description(description).option('--json', 'print one JSON value and nothing else');
}

/** Prints the value with `--json`, and otherwise the lines. */
export function report({ json }: JsonFlag, value: unknown, ...lines: string[]): void {
  const text = json ? [JSON.stringify(value, null, 2)] : lines.map(plain);
  process.stdout.write(text.map((line) => `${line}\n`).join(''));
}

export function warn(...lines: string[]): void {
  process.stderr.write(lines.map((line, index) => `${index === 0 ? 'roam: ' : '      '}${plain(line)}\n`).join(''));
}
