import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Checkout } from '../../test/support/project.ts';
import { Roam } from '../../test/support/roam.ts';
import { inTurns, timed, using } from './work.ts';

const FILES = 10_000;
const LINES = 50;

const sources = (folder, word) =>
  Object.fromEntries(
    Array.from({ length: FILES }, (_, index) => [
      `${folder}/${index % 100}/${index}.txt`,
      `${word} ${index}\n`.repeat(LINES),
    ]),
  );

export function diff() {
  return using(Promise.resolve(new Roam()), async (roam) => {
    roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n[gc]\nauto = 0\n');
    roam.write('state/config.toml', 'default_agent = "cat"\n[agents.cat]\ncommand = ["cat"]\n');
    const main = Checkout.init(roam, 'app');
    main.commit(sources('src', 'old'), 'Begin');
    const { id, cwd } = await roam.json(['run'], { cwd: main.path });
    new Checkout(roam, cwd).write(sources('src', 'new')).write(sources('made', 'more'));

    // git alone shows untracked files only once they are in an index.
    const byHand =
      'cp "$(git rev-parse --git-path index)" ~/index; export GIT_INDEX_FILE=~/index; git add -N .; git diff HEAD';
    const shell = (line) => () =>
      timed(() => promisify(execFile)('sh', ['-c', `${line} | cat >/dev/null`], { cwd, env: roam.env }));
    const times = await inTurns(5, { roam: shell(`${roam.shellCommand} diff ${id}`), git: shell(byHand) });
    return [
      ['`roam diff` of 20,000 files, half of them untracked', 's', times.roam / 1000, 'git by hand', times.git / 1000],
    ];
  });
}
