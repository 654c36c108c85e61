import { expect, test, vi } from 'vitest';

vi.stubGlobal('ROAM_VERSION', '');
// A command that got past its usage checks must not start a server.
vi.mock('./server/connect.ts', () => ({}));
const { program } = await import('./program.ts');
vi.spyOn(process.stderr, 'write').mockReturnValue(true);

const run = (line: string) => program.parseAsync(line.split(' '), { from: 'user' });

test.each([
  ['command', 'atach api', 'attach'],
  ['subcommand', 'proc kil dev', 'kill'],
  ['subcommand of a command that also has an action', 'trash restor old', 'restore'],
  ['subcommand of a command that also takes an argument', 'mail cancle m1', 'cancel'],
  ['option', 'logs api --folow', '--follow'],
  ["option's choice", 'share api --role drvie', 'drive'],
  ["argument's choice", 'completions bahs', 'bash'],
  ['state', 'wait api --for idle,complete', 'completed'],
])('a mistyped %s gets a suggestion', async (_, line, suggestion) => {
  await expect(run(line)).rejects.toThrow(new RegExp(`Did you mean "?${suggestion}"?\\?`));
});

test('a choice with no near match gets the list of choices', async () => {
  await expect(run('share api --role admin')).rejects.toThrow('invalid. Allowed choices are view, suggest');
});

test('an extra argument that is like no subcommand is refused', async () => {
  await expect(run('trash everything')).rejects.toThrow("too many arguments for 'trash'");
});
