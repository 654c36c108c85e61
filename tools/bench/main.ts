// `npm run bench -- [PART…]`: roam beside tmux and ttyd, on the same work in the same run. docs/performance.md has the method.

import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { archive } from './archive.ts';
import { attach } from './attach.ts';
import { checkpoint } from './checkpoint.ts';
import { PEERS } from './contenders.ts';
import { crowd } from './crowd.ts';
import { dashboard } from './dashboard.ts';
import { diff } from './diff.ts';
import { echo } from './echo.ts';
import { flood } from './flood.ts';
import { idle, memory } from './footprint.ts';
import { history } from './history.ts';
import { hub, hubEcho, hubFootprint } from './hub.ts';
import { interrupt } from './interrupt.ts';
import { endedAgents, longAgent } from './long-agent.ts';
import { messages } from './messages.ts';
import { search } from './search.ts';
import { typing } from './typing.ts';
import { wake } from './wake.ts';

const PARTS = {
  flood,
  echo,
  typing,
  interrupt,
  attach,
  memory,
  idle,
  crowd,
  history,
  search,
  diff,
  checkpoint,
  dashboard,
  wake,
  messages,
  longAgent,
  endedAgents,
  archive,
  hub,
  hubFootprint,
  hubEcho,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (process.platform !== 'linux' || chosen.some((name) => !(name in PARTS))) {
  console.error(`The benchmark runs on Linux, and its parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`);
for (const [name, path] of Object.entries(PEERS)) {
  const version = path && execFileSync(path, [name === 'tmux' ? '-V' : '--version'], { encoding: 'utf8' }).trim();
  console.log(version ?? `${name} is not on PATH, so its figures are missing. conda-forge has it.`);
}

const figure = (value, unit) => `${Number(value.toPrecision(3))} ${unit}`;
const print = (...cells) => console.log(`| ${cells.join(' | ')} |`);

console.log();
print('Work', 'roam', 'Against', 'Ratio', 'Target');
print('---', '---', '---', '---', '---');
for (const name of chosen) {
  for (const [work, unit, own, peer, theirs, most] of await PARTS[name]()) {
    const ratio = theirs ? own / theirs : undefined;
    const against = peer ? `${peer}: ${theirs ? figure(theirs, unit) : 'missing'}` : '';
    const verdict = ratio !== undefined && most ? `at most ${most}: ${ratio <= most ? 'met' : 'MISSED'}` : '';
    print(work, figure(own, unit), against, ratio?.toFixed(2) ?? '', verdict);
  }
}
process.exit(0);
