// Writes results to standard output, and warnings and errors to standard error.

import { once } from 'node:events';
import type { Command } from 'commander';

/** Replaces control characters with visible symbols, so that a name or a path cannot send commands to the terminal. */
export function escapeControls(text: string): string {
  return text.replace(/[\x00-\x1f\x7f-\x9f]/g, (control) =>
    control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\ufffd',
  );
}

/** JSON may hold some control characters as they are, and a terminal would obey those. */
export const toJson = (value: unknown, indent?: number) =>
  JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );

export interface JsonFlag {
  json?: boolean;
}

/** Adds a subcommand that has the `--json` flag. */
export function addJsonCommand(parent: Command, signature: string, description: string): Command {
  return parent.command(signature).description(description).option('--json', 'print one JSON value and nothing else');
}

/** Prints `value` as JSON if `--json` was given, and otherwise prints `lines`. */
export function printResult({ json }: JsonFlag, value: unknown, ...lines: string[]): void {
  const text = json ? [toJson(value, 2)] : lines.map(escapeControls);
  process.stdout.write(text.map((line) => `${line}\n`).join(''));
}

/**
 * Prints chunks as they arrive, and throws if their source fails. Do not use `pipeline` for this: it would destroy
 * standard output with the source's error, and main.ts would then exit as for a closed pipe, without printing the error.
 */
export async function printStream(chunks: AsyncIterable<string | Uint8Array>): Promise<void> {
  for await (const chunk of chunks) {
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  }
}

/** Streams items as one JSON array. `format` gives an item's JSON, with any indentation. */
export async function* asJsonArray<Item>(
  items: AsyncIterable<Item>,
  format: (item: Item) => string,
): AsyncGenerator<string> {
  let isEmpty = true;
  for await (const item of items) {
    yield `${isEmpty ? '[' : ','}\n${format(item)}`;
    isEmpty = false;
  }
  yield isEmpty ? '[]\n' : '\n]\n';
}

/** With `--json`, standard error has one JSON value on each line, so that a script can parse all of it. */
export const standardError = { isJson: false };

export function warn(...lines: string[]): void {
  if (standardError.isJson) {
    process.stderr.write(`${toJson({ warning: { message: lines.join(' ') } })}\n`);
    return;
  }
  process.stderr.write(
    lines.map((line, index) => `${index === 0 ? 'roam: ' : '      '}${escapeControls(line)}\n`).join(''),
  );
}
