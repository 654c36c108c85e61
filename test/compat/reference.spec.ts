// Nothing that a release documented is removed or retyped, and no input has become required.

import { configSchema } from '../../packages/home/src/config-schema.ts';
import * as clientFrames from '../../packages/protocol/src/client-frames.ts';
import { ERROR_STATUS } from '../../packages/protocol/src/errors.ts';
import { expect, test } from '../support/fixtures.ts';
import { type DocumentedCommand, documentedCommands, documentedSettings } from './manual.ts';
import { routesOf } from './openapi.ts';
import { forEachRelease } from './releases.ts';
import { breakingChanges, type Schema } from './schema-changes.ts';

const inputSchemaOf = (zodSchema): Schema => zodSchema.toJSONSchema({ io: 'input', unrepresentable: 'any' });

/** What a flag is given: `<` for a value, `[` for an optional value, or nothing. */
const valueKindOf = (usage: string) => /[<[]/.exec(usage)?.[0];

function changesToFlag({ usage, description }: DocumentedCommand['flags'][number], options): string[] {
  const spellings = usage.match(/(?<![\w<[])--?[\w-]+/g);
  const option = options.find(({ long }) => long === spellings.at(-1));
  if (!option) return ['is gone'];
  const changes = [];
  if (spellings.length > 1 && option.short !== spellings[0]) changes.push('lost its short form');
  if (valueKindOf(option.flags) !== valueKindOf(usage)) changes.push(`is now ${option.flags}`);
  const [, choices] = /choices: ("\w+"(?:, "\w+")*)/.exec(description) ?? [];
  const lostChoices = JSON.parse(`[${choices ?? ''}]`).filter(
    (choice) => option.argChoices?.includes(choice) === false,
  );
  changes.push(...lostChoices.map((choice) => `lost the choice ${choice}`));
  const [, usual] = /default: ([^)]+)\)$/.exec(description) ?? [];
  if (usual && usual !== (option.defaultValueDescription ?? JSON.stringify(option.defaultValue)))
    changes.push('has another default');
  return changes;
}

function findCommand(program, name: string) {
  const childOf = (parent, word: string) =>
    parent?.commands.find((child) => [child.name(), ...child.aliases()].includes(word));
  return name.split(' ').reduce(childOf, program);
}

const requiredFlagsOf = ({ options }) => options.filter(({ mandatory }) => mandatory).map(({ long }) => long);

/** The manual does not say which flags are required, so those come from the release's own program. */
function changesToCommand({ name, operands, flags }: DocumentedCommand, releasedProgram, program): string[] {
  const command = findCommand(program, name);
  if (!command) return [`${name} is gone`];

  const { options, registeredArguments: present } = command;
  const changes = flags.flatMap((flag) => changesToFlag(flag, options).map((change) => `${flag.usage} ${change}`));
  const requiredBefore = requiredFlagsOf(findCommand(releasedProgram, name));
  for (const flag of requiredFlagsOf(command)) if (!requiredBefore.includes(flag)) changes.push(`now needs ${flag}`);
  const wereRequired = operands.filter((operand) => !operand.startsWith('['));
  if (present.filter(({ required }) => required).length > wereRequired.length) changes.push('needs more operands');
  const takesAllOperands =
    present.at(-1)?.variadic || (present.length >= operands.length && !/\.\.\./.test(`${operands}`));
  if (!takesAllOperands) changes.push('takes fewer operands');
  return changes.map((change) => `${name} ${change}`);
}

forEachRelease((release) => {
  test('every route keeps its parameters and fields, and every error code its status', async ({ roam }) => {
    const present = routesOf(await (await roam.device()).text('GET', '/openapi.json'));
    const released = routesOf(release.read('docs/openapi.json'));
    expect([...released.keys()]).toContain('GET /sessions/{id}');

    const changes = [...released].flatMap(([name, before]) => {
      const now = present.get(name);
      if (!now) return [`${name} is gone`];
      return [
        ...(before.isOpen && !now.isOpen ? [`${name} now needs a credential`] : []),
        ...(before.contentType === now.contentType ? [] : [`${name} now answers with ${now.contentType}`]),
        ...breakingChanges(before.request, now.request, 'input', `${name} request`),
        ...breakingChanges(before.response, now.response, 'output', `${name} response`),
        ...breakingChanges(before.error, now.error, 'output', `${name} failure`),
      ];
    });
    expect(changes).toEqual([]);
    expect(ERROR_STATUS).toMatchObject((await release.import('packages/protocol/src/errors.ts')).ERROR_STATUS);
  });

  test('every command keeps its operands and flags', async () => {
    globalThis.ROAM_VERSION = '';
    const { program } = await import('../../apps/cli/src/program.ts');
    const released = (await release.import('apps/cli/src/program.ts')).program;
    const commands = documentedCommands(release);
    expect(commands.find(({ name }) => name === 'proc logs')).toMatchObject({
      operands: ['<process>'],
      flags: [{ usage: '--stderr' }, { usage: '-f, --follow' }],
    });
    expect(commands.flatMap((command) => changesToCommand(command, released, program))).toEqual([]);
  });

  test('every setting, and every key of a profile, keeps its type and its default', async () => {
    const present = inputSchemaOf(configSchema);
    const childOf = (table: Schema, key: string) =>
      key === 'NAME' ? table?.additionalProperties : table?.properties?.[key];
    const settings = documentedSettings(release);
    expect(settings).toContain('repos.NAME.setup');
    expect(settings.filter((setting) => !setting.split('.').reduce(childOf, present))).toEqual([]);

    // The manual has no types, so those come from the schema that it was made from.
    const released = (await release.import('packages/home/src/config-schema.ts')).configSchema;
    expect(breakingChanges(inputSchemaOf(released), present, 'input', 'config')).toEqual([]);
  });

  test('every frame that a client may send is still accepted', async () => {
    const framesOf = ({ helloSchema, attachHelloSchema, sockets }): Schema => {
      const frames = Object.entries(sockets).flatMap(([path, schemas]) =>
        Object.entries(schemas).map(([type, schema]) => [`${path} ${type}`, schema]),
      );
      frames.push(['/events hello', helloSchema], ['/sessions/:id/attach hello', attachHelloSchema]);
      return { properties: Object.fromEntries(frames.map(([name, schema]) => [name, inputSchemaOf(schema)])) };
    };
    const released = framesOf(await release.import('packages/protocol/src/client-frames.ts'));
    expect(breakingChanges(released, framesOf(clientFrames), 'input', 'frames')).toEqual([]);
  });
});
