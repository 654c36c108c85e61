import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { memoryOf, startRoam } from './contenders.ts';
import { gate, linesIn, logFile, timed, UNTIL_PARSED, using } from './work.ts';

const READERS = {
  'logs --all': (name) => ['logs', name, '--all'],
  export: (name) => ['export', name],
};

/** The time of one command, and the most memory that it and the server held between them. */
async function read(roam, args) {
  const [server] = await roam.pids();
  const child = spawn(roam.program[0], [...roam.program.slice(1), ...args], { env: roam.env, stdio: 'ignore' });
  let peak = 0;
  const sampler = setInterval(() => {
    try {
      peak = Math.max(peak, memoryOf([server, child.pid]));
    } catch {
      // The command has just ended.
    }
  }, 200);
  const time = await timed(() => once(child, 'exit'));
  clearInterval(sampler);
  if (child.exitCode !== 0) throw new Error(`roam ${args.join(' ')} failed.`);
  return { time, peak };
}

export function history() {
  const log = logFile(linesIn(100e6));
  return using(startRoam(), async (roam) => {
    for (const [name, copies] of Object.entries({ short: 1, long: 10 })) {
      const parsed = gate();
      await roam.start(name, `cat ${`${log} `.repeat(copies)}; echo END; ${UNTIL_PARSED}; ${parsed.scriptOpens}; cat`);
      await parsed.opened();
    }
    const rows = [];
    for (const [command, args] of Object.entries(READERS)) {
      const [short, long] = [await read(roam, args('short')), await read(roam, args('long'))];
      rows.push([`\`roam ${command}\` over 1 GB`, 's', long.time / 1000]);
      rows.push(['The same: peak memory, with the server', 'MB', long.peak, 'a tenth of it', short.peak]);
    }
    return rows;
  });
}
