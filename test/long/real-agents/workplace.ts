import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import type { Capability } from '../../../packages/agents/src/adapter-api/capabilities.ts';
import { ADAPTERS } from '../../../packages/agents/src/adapters/find-adapter.ts';
import { test as base, expect } from '../../support/fixtures.ts';
import { CLIS } from './clis.ts';
import { ScriptedModel } from './model.ts';

/** Adds to a file that exists: an object to its JSON, and text to its end. */
export function addFiles(roam, files = {}): void {
  for (const [path, content] of Object.entries(files)) {
    const absolute = join(roam.folder, path);
    const before = existsSync(absolute) ? readFileSync(absolute, 'utf8') : '';
    roam.write(
      path,
      typeof content === 'string' ? before + content : JSON.stringify({ ...JSON.parse(before || '{}'), ...content }),
    );
  }
}

/** `work` is a git repository, a scripted model, and one real CLI that is pointed at it. */
export const test = base.extend({
  cli: ['claude', { option: true }],
  /** Whether `settle` also gives the user's home their own hooks, keys, servers and settings. */
  isCustomised: [false, { option: true }],

  async work({ roam, cli, isCustomised }, use, { expectedStatus }) {
    expect(Object.keys(networkInterfaces()), 'run this with `npm run test:agents`').toEqual(['lo']);
    const setUp = CLIS[cli];
    const model = await new ScriptedModel(setUp).start(roam);
    const folder = dirname(roam.write('project/readme.md', 'A project\n'));
    // Codex will not keep its helpers under the temporary folder.
    roam.env.TMPDIR = dirname(roam.write('tmp/.keep', ''));
    execFileSync('git', ['init', '-q'], { cwd: folder, env: roam.env });
    const { command, env, files } = setUp.launch(model.url);
    Object.assign(roam.env, env);
    addFiles(roam, files);
    function configure(settings: string, argv = command) {
      const profile = `default_agent = "${cli}"\n[agents.${cli}]\ncommand = ${JSON.stringify(argv)}\n`;
      roam.write('state/config.toml', `${settings}\n${profile}`);
    }
    configure('');

    const custom = isCustomised ? setUp.customised(roam.folder) : undefined;
    const run = (fields?) => roam.dispatch({ cwd: folder, permissionMode: 'ask', args: custom?.args, ...fields });
    async function settle({ hooks = true, trusted = [folder] } = {}) {
      for (const [path, content] of Object.entries(setUp.settled(trusted)))
        roam.write(path, typeof content === 'string' ? content : JSON.stringify(content));
      addFiles(roam, custom?.files);
      if (hooks && ADAPTERS.get(cli).extension) await roam.ok(['profiles', 'install', cli]);
    }
    /** Returns the CLI's transcripts and databases that hold this text. */
    function filesWith(text: string): string[] {
      const args = ['-rlF', '--include=*.json*', '--include=*.db*', text, join(roam.folder, setUp.dataFolder)];
      return spawnSync('grep', args, { encoding: 'utf8' }).stdout.split('\n').filter(Boolean);
    }
    // An agent writes its transcript a moment after it reports the end of a turn.
    const hasSaved = (text: string) => expect.poll(() => filesWith(text)).not.toEqual([]);
    /** Writes ~/start, a script that runs the CLI as a person would in a shell. */
    const writeStartScript = (...args: string[]) =>
      roam.write(
        'start',
        `exec ${[...command, ...(setUp.argsByHand ?? []), ...args].map((word) => `'${word}'`).join(' ')}`,
      );
    await use({ writeStartScript, setUp, model, folder, command, run, settle, configure, filesWith, hasSaved });

    if (test.info().status === expectedStatus) return;
    for (const { id } of await roam.sessions()) console.log(await roam.session(id).account());
  },
});

interface Conformance {
  /** The test is for the CLIs whose adapters do not declare that they lack this. */
  needs?: Capability;
  /** The homes to run the test in. The default is a plain one. */
  homes?: ('plain' | 'customised')[];
  tag?: string;
}

/** Declares a test of the conformance suite, which runs for every agent CLI that has an adapter. */
export function conformance(title: string, ...rest): void {
  const body = rest.pop();
  const { needs, homes = ['plain'], tag }: Conformance = rest[0] ?? {};
  for (const [cli, { lacks }] of ADAPTERS) {
    for (const home of lacks[needs] ? [] : homes) {
      test.describe(home === 'plain' ? cli : `${cli}, customised`, () => {
        test.use({ cli, isCustomised: home === 'customised' });
        test(title, { tag: home === 'plain' ? tag : undefined }, body);
      });
    }
  }
}

export const BOTH_HOMES: Conformance['homes'] = ['plain', 'customised'];

export const lacks = (cli: string, capability: Capability) => ADAPTERS.get(cli).lacks[capability] !== undefined;
