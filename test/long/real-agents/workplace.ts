import { execFileSync, spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { test as base, expect } from '../../support/fixtures.ts';
import { CLIS } from './clis.ts';
import { ScriptedModel } from './model.ts';

/** `work` is a git repository, a scripted model, and one real CLI that is pointed at it. */
export const test = base.extend({
  cli: ['claude', { option: true }],

  async work({ roam, cli }, use, { expectedStatus }) {
    expect(Object.keys(networkInterfaces()), 'run this with `npm run test:agents`').toEqual(['lo']);
    const model = await new ScriptedModel().start(roam);
    const folder = dirname(roam.write('project/readme.md', 'A project\n'));
    // Codex will not keep its helpers under the temporary folder.
    roam.env.TMPDIR = dirname(roam.write('tmp/.keep', ''));
    execFileSync('git', ['init', '-q'], { cwd: folder, env: roam.env });
    const { program, args, env } = CLIS[cli](model.url, [folder]);
    Object.assign(roam.env, env);
    const command = [program, ...args];
    const profile = `default_agent = "${cli}"\n[agents.${cli}]\ncommand = ${JSON.stringify(command)}\n`;
    const configure = (settings: string) => roam.write('state/config.toml', `${settings}\n${profile}`);
    configure('');

    const run = (fields?) => roam.dispatch({ cwd: folder, permissionMode: 'ask', ...fields });
    async function settle({ hooks = true, trusted = [folder] } = {}) {
      const { settled } = CLIS[cli](model.url, trusted);
      for (const [path, content] of Object.entries(settled)) roam.write(path, content);
      if (cli === 'gemini' && hooks) await roam.ok(['profiles', 'install', 'gemini']);
    }
    // An agent writes its transcript a moment after it reports the end of a turn.
    const search = (text: string) =>
      spawnSync('grep', ['-rqF', '--include=*.json*', text, join(roam.folder, `.${cli}`)]);
    const hasSaved = (text: string) => expect.poll(() => search(text).status).toBe(0);
    await use({ model, folder, command, run, settle, configure, hasSaved });

    if (test.info().status === expectedStatus) return;
    for (const { id } of await roam.sessions()) console.log(await roam.session(id).account());
  },
});
