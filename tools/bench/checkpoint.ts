import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Checkout } from '../../test/support/project.ts';
import { Roam } from '../../test/support/roam.ts';
import { inTurns, timed, using } from './work.ts';

const FILES = 50_000;
const EDITS = 10;

const pathOf = (index) => `src/${index % 50}/${index % 2000}/${index}.txt`;

export function checkpoint() {
  return using(Promise.resolve(new Roam()), async (roam) => {
    roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n[gc]\nauto = 0\n');
    roam.write('state/config.toml', 'default_agent = "cat"\n[agents.cat]\ncommand = ["cat"]\n');
    const main = Checkout.init(roam, 'app');
    main.commit(
      Object.fromEntries(Array.from({ length: FILES }, (_, index) => [pathOf(index), `file ${index}\n`.repeat(20)])),
      'Add the files',
    );
    const { id, cwd } = await roam.json(['run'], { cwd: main.path });
    const tree = new Checkout(roam, cwd);

    let round = 0;
    const afterEdits = (work) => () => {
      round++;
      const edits = Array.from({ length: EDITS }, (_, index) => [pathOf(index * 997), `round ${round}\n`]);
      tree.write({ ...Object.fromEntries(edits), 'new.txt': `round ${round}\n` });
      return timed(work);
    };
    // A look takes the same checkpoint as a turn does, and answers when that is stored.
    const times = await inTurns(21, {
      roam: afterEdits(() => roam.api.post(`/sessions/${id}/look`)),
      git: afterEdits(() => promisify(execFile)('git', ['status'], { cwd, env: roam.env })),
    });
    return [['A checkpoint of 11 changed files among 50,000', 'ms', times.roam, '`git status`', times.git, 2]];
  });
}
