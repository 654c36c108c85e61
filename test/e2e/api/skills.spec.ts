import { expect, test } from '../../support/fixtures.ts';

test("skills come from the settings folders that an agent's environment names", { tag: '@nightly' }, async ({
  roam,
}) => {
  const skill = (folder: string, name: string) => roam.write(`${folder}/skills/${name}/SKILL.md`, 'Do it.');
  skill('.claude', 'unused');
  skill('claude-home', 'moved');
  roam.write('claude-home/commands/command.md', 'Do it.');
  skill('.codex', 'unused');
  skill('codex-home', 'moved');
  skill('.agents', 'shared');
  skill('project/.agents', 'local');
  roam.write('.profile', 'export CODEX_HOME="$HOME/codex-home"');
  roam.write('state/config.toml', `[agents.claude]\nenv = { CLAUDE_CONFIG_DIR = "${roam.folder}/claude-home" }`);

  const offers = await roam.api.get('/offers', { cwd: `${roam.folder}/project` });
  const namesFor = (profile: string) => offers.flatMap(({ agent, name }) => (agent === profile ? name : [])).sort();
  expect(namesFor('claude')).toEqual(['command', 'moved']);
  expect(namesFor('codex')).toEqual(['local', 'moved', 'shared']);
});
