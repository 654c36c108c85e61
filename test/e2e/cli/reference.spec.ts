// The parts of the manual that follow from the code. `npx playwright test reference -u` rewrites them.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CAPABILITIES } from '../../../packages/agents/src/adapter-api/capabilities.ts';
import { ADAPTERS, ALL_ADAPTERS } from '../../../packages/agents/src/adapters/find-adapter.ts';
import { definitionSchema } from '../../../packages/agents/src/profiles.ts';
import { configSchema } from '../../../packages/home/src/config-schema.ts';
import { expect, test } from '../../support/fixtures.ts';
import { CHECKOUT } from '../../support/roam.ts';

const cell = (text: string) => text.replaceAll('|', '\\|');
const table = (headings: string[], rows: string[][]) =>
  [headings, headings.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
const read = (path: string) => readFileSync(join(CHECKOUT, path), 'utf8');
const NOTE = '<!-- Generated from the code by test/e2e/cli/reference.spec.ts. -->';

/** The formatter pads the tables of a page that is not wholly generated, so this does the same. */
function paddedTable(headings: string[], rows: string[][]): string {
  const widths = headings.map((_, column) => Math.max(...[headings, ...rows].map((row) => row[column].length)));
  return [headings, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

test('docs/cli.md has every command and flag', async () => {
  globalThis.ROAM_VERSION = '';
  const { program } = await import('../../../apps/cli/src/program.ts');
  const help = program.createHelp();
  const visible = (command) => help.visibleCommands(command).filter((one) => one.name() !== 'help');
  const sentence = (text: string) => text[0].toUpperCase() + text.slice(1).replaceAll('<', '&lt;');

  function rowsOf(command, above: string[]): string[][] {
    const words = [...above, command.name()];
    const usage = [
      ...words,
      command
        .usage()
        .replace(/\[(options|command)\]/g, '')
        .trim(),
    ]
      .join(' ')
      .trim();
    const flags = help.visibleOptions(command).filter(({ long }) => long !== '--help' && long !== '--json');
    const json = command.options.some(({ long }) => long === '--json') ? 'yes' : '';
    return [
      [`**\`${usage}\`**`, sentence(command.description()), json],
      ...flags.map((flag) => [`&emsp;\`${flag.flags}\``, sentence(help.optionDescription(flag)), '']),
      ...visible(command).flatMap((inner) => rowsOf(inner, words)),
    ];
  }
  const sections = [...new Set(visible(program).map((command) => command.helpGroup()))].map((group) => {
    const rows = visible(program).flatMap((command) => (command.helpGroup() === group ? rowsOf(command, []) : []));
    return `## ${group.replace(':', '')}\n\n${table(['`roam …`', 'Description', '`--json`'], rows)}`;
  });
  const lead = `This page lists every command and flag. \`roam COMMAND --help\` prints the same for one command.

- An \`<id>\` is a session's name or id, or a unique prefix of either. \`rm\` needs a name in full.
- With \`--json\`, a command prints one JSON value and nothing else. The last column says which commands take it.
- A command that fails exits with code 1, and prints the cause and a remedy on standard error. Wrong usage exits with code 2.
- [Scripts](scripts.md) has examples, and the form of errors with \`--json\`.`;
  expect(`${['# Commands', NOTE, lead, ...sections].join('\n\n')}\n`).toMatchSnapshot('cli.md');
});

test('docs/configuration.md has every setting, and docs/profiles.md every key of a profile', () => {
  function rowsOf({ properties }, prefix: string): string[][] {
    return Object.entries(properties).flatMap(([key, { description, default: usual, enum: choices, ...shape }]) => {
      expect(description, `${prefix}${key} has no description`).toBeDefined();
      const inner = shape.additionalProperties?.properties ? shape.additionalProperties : shape;
      const name = prefix + key + (inner === shape ? '' : '.NAME');
      if (inner.properties)
        return [[`**\`[${name}]\`**`, '', description], ...(key === 'agents' ? [] : rowsOf(inner, `${name}.`))];
      const among = (choices ?? shape.items?.enum)?.map((choice) => `\`"${choice}"\``).join(', ');
      const shown = usual === undefined || typeof usual === 'object' ? '' : `\`${JSON.stringify(usual)}\``;
      return [[`\`${name}\``, shown, among ? `${description}: ${among}` : description]];
    });
  }
  const lead = `Settings go in \`config.toml\`, a UTF-8 text file in [\`ROAM_HOME\`](server.md#files). Every setting is optional. For example:

\`\`\`toml
default_agent = "codex"
max_working = 4

[prune]
older_than = "30d"
\`\`\`

Run \`roam doctor\` to check the file, and \`roam restart\` to apply it. Settings for agents also take effect at the next
\`roam run\`. A time always has a unit, as in \`"90s"\` or \`"30d"\`.

The host, port and public URL can also come from a flag or an environment variable. A flag overrides a variable, and a
variable overrides the file. roam remembers a value from a flag or a variable for later starts, because a paired browser
works only at the address where it was paired. \`--public-url ""\` clears a remembered public URL.`;
  const rows = rowsOf(configSchema.toJSONSchema({ io: 'input', unrepresentable: 'any' }), '');
  expect(
    `${['# Configuration', NOTE, lead, table(['Key', 'Default', 'Description'], rows)].join('\n\n')}\n`,
  ).toMatchSnapshot('configuration.md');

  const { state, input, dialog, ...launch } = definitionSchema.shape;
  const keys = [launch, ...[state, input, dialog].map((part) => part.unwrap().shape)].flatMap(Object.keys);
  expect(keys.filter((key) => !new RegExp(`[\`.]${key}[\`.]|^${key} =`, 'm').test(read('docs/profiles.md')))).toEqual(
    [],
  );
});

test('docs/agents.md says what works with which agent', () => {
  const rows = [
    ['Name for `--agent`', ...[...ADAPTERS.keys()].map((name) => `\`${name}\``)],
    ['Tested version', ...ALL_ADAPTERS.map(({ profile }) => profile.tested_versions.join(', '))],
    ...Object.entries(CAPABILITIES).map(([capability, label]) => [
      label,
      ...ALL_ADAPTERS.map(({ lacks }) => (lacks[capability] ? '**no**' : 'yes')),
    ]),
  ];
  const reasons = ALL_ADAPTERS.flatMap(({ title, lacks }) => {
    const lines = Object.entries(CAPABILITIES).flatMap(([capability, label]) =>
      lacks[capability] ? `  - ${label}: ${lacks[capability]}` : [],
    );
    return lines.length > 0 ? [`- **${title}**`, ...lines] : [];
  });
  const generated = [
    paddedTable(['', ...ALL_ADAPTERS.map(({ title }) => title)], rows),
    `<details><summary>The reason for each no</summary>\n\n${reasons.join('\n')}\n\n</details>`,
  ].join('\n\n');
  const [before, rest] = read('docs/agents.md').split(/(?<=<!-- Generated from .* -->\n)/);
  const after = rest.slice(rest.indexOf('<!-- End of the generated part. -->'));
  expect(`${before}\n${generated}\n\n${after}`).toMatchSnapshot('agents.md');
});

test('every promise in docs/reliability.md names a test that exists', () => {
  const named = [...read('docs/reliability.md').matchAll(/\[([^\]]+)\]\(\.\.\/([\w/.-]+\.ts)\)/g)];
  expect(named.length).toBeGreaterThan(20);
  const missing = named.filter(
    ([, words, path]) =>
      !read(path)
        .split('\n')
        .some((line) => /\b(test\w*|conformance)\(/.test(line) && line.includes(words)),
  );
  expect(missing.map(([link]) => link)).toEqual([]);
});

test('every link within the manual leads somewhere', () => {
  const pages = ['README.md', 'CONTRIBUTING.md', ...readdirSync(join(CHECKOUT, 'docs')).map((name) => `docs/${name}`)];
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return existsSync(join(CHECKOUT, target)) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${page} ${link}`;
      }),
    );
  expect(broken).toEqual([]);
});
