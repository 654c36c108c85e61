import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify, stripVTControlCharacters } from 'node:util';
import { gzipSync } from 'node:zlib';
import { findProgram } from '../../scripts/programs.ts';
import { fillArchive, newHome } from './archived-home.ts';
import { startRoam } from './contenders.ts';
import { gate, inTurns, linesIn, logFile, timed, UNTIL_PARSED, using } from './work.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const LOG_MB = Number(process.env.LOG_MB ?? 100);
const ARCHIVED = Number(process.env.ARCHIVED ?? 5000);

const RIPGREP = findProgram('rg');
/** It is printed once. It is made of the log's own words, so that the index cannot rule it out by an unusual letter. */
const RARE = 'resolvemodulecache7';
const RARE_REGEX = 'resolvemodule[a-z]+7';

const run = promisify(execFile);
const namesIn = (folder) => (statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : []);
const bytesOnDisk = (folder) =>
  namesIn(folder).reduce((sum, name) => sum + 512 * statSync(join(folder, name)).blocks, 0);
const sessionFolder = (roam, id) => join(roam.env.ROAM_HOME, 'sessions', id);

/** Times a command that must print exactly one match. */
function timeSearch([program, ...args], env) {
  return timed(async () => {
    const { stdout } = await run(program, args, { env });
    if (stdout.split('\n').length !== 2 || !stdout.includes(RARE))
      throw new Error(`${args.join(' ')} printed: ${stdout}`);
  });
}

async function print(roam, name, script) {
  const [go, parsed] = [gate(), gate()];
  await roam.start(name, `${go.scriptWaits}; ${script}; ${UNTIL_PARSED}; ${parsed.scriptOpens}; cat`);
  // Indexing pauses for a moment when a session starts.
  await delay(700);
  const time = await timed(() => Promise.all([go.open(), parsed.opened()]));
  const { id } = JSON.parse(
    (await run(roam.program[0], [...roam.program.slice(1), 'show', name, '--json'], roam)).stdout,
  );
  return { time, folder: sessionFolder(roam, id) };
}

const finishedSegments = (folder) =>
  namesIn(join(folder, 'journal')).filter((name) => /\.seg(\.gz)?$/.test(name)).length - 1;
const entries = (folder) => namesIn(join(folder, 'search-index')).length;

async function waitUntil(isDone) {
  while (!isDone()) await delay(100);
}

function rareWord(log, copies, most) {
  const size = copies * LOG_MB >= 1000 ? `${(copies * LOG_MB) / 1000} GB` : `${copies * LOG_MB} MB`;
  return using(startRoam(), async (roam) => {
    // The word is in the middle of a segment's worth of history, and not on the last screen.
    const tail = logFile(20_000);
    const { folder } = await print(roam, 'log', `cat ${`${log} `.repeat(copies)}; echo ${RARE}; cat ${tail}`);
    await waitUntil(() => entries(folder) > 0);
    const indexing = await timed(() => waitUntil(() => entries(folder) >= finishedSegments(folder)));

    const plain = (path) => gzipSync(stripVTControlCharacters(readFileSync(path, 'utf8')));
    const archive = join(roam.folder, 'log.gz');
    writeFileSync(archive, Buffer.concat([...Array(copies).fill(plain(log)), gzipSync(`${RARE}\n`), plain(tail)]));

    const roamSearch =
      (...args) =>
      () =>
        timeSearch([...roam.program, 'search', ...args], roam.env);
    const ripgrep = (...args) => RIPGREP && (() => timeSearch([RIPGREP, '-z', '-i', ...args, archive], roam.env));
    const cold = await roamSearch(RARE)();
    const time = await inTurns(ROUNDS, {
      word: roamSearch(RARE),
      peerWord: ripgrep('-F', RARE),
      regex: roamSearch('--regex', RARE_REGEX),
      peerRegex: ripgrep(RARE_REGEX),
      scan: roamSearch('--regex', '^[a-z]{18}7$'),
      peerScan: ripgrep('^[a-z]{18}7$'),
    });
    const megabytes = bytesOnDisk(join(folder, 'search-index')) / 1e6;
    return [
      [`A rare word in ${size} of history, once indexed`, 'ms', time.word, '`rg -z`', time.peerWord, most],
      ['The same, in the first search, which starts a thread', 'ms', cold, '`rg -z`', time.peerWord, most],
      ['The same, as a regular expression', 'ms', time.regex, '`rg -z`', time.peerRegex],
      ['The same, as a regular expression with no plain text in it', 'ms', time.scan, '`rg -z`', time.peerScan],
      ['The same: the index on disk', 'MB', megabytes, 'the raw output', copies * LOG_MB, 0.3],
      ['The same: building the index, in the background', 's', indexing / 1000],
    ];
  });
}

/** A flood that comes while an earlier one is being indexed, which is the worst case, against one that comes before that. */
async function floodWhileIndexing(log) {
  const flood = `cat ${logFile(linesIn(LOG_MB * 0.32e6))}`;
  const trial = (isIndexing) => () =>
    using(startRoam(), async (roam) => {
      const { folder } = await print(roam, 'earlier', `cat ${log}`);
      await waitUntil(() => entries(folder) >= (isIndexing ? 1 : finishedSegments(folder)));
      return (await print(roam, 'flood', flood)).time;
    });
  const time = await inTurns(ROUNDS, { busy: trial(true), idle: trial(false) });
  return [['A flood, while earlier output is being indexed', 'ms', time.busy, 'with nothing to index', time.idle, 1.1]];
}

function archivedSessions() {
  return using(Promise.resolve(newHome()), async (roam) => {
    await fillArchive(roam, ARCHIVED);
    await roam.up();
    await roam.start('live', `echo ${RARE}; cat`);
    await roam.shows('live', RARE);
    const rare = () => timeSearch([...roam.program, 'search', RARE], roam.env);
    const first = await rare();
    const time = await inTurns(ROUNDS, { rare });
    return [
      [`A rare word in ${ARCHIVED.toLocaleString('en')} archived agents of five turns`, 'ms', time.rare],
      ['The same, with no index', 'ms', first],
    ];
  });
}

export async function search() {
  if (!RIPGREP) console.error('rg is not on PATH, so its figures are missing. conda-forge has it, as ripgrep.');
  const log = logFile(linesIn(LOG_MB * 1e6));
  return [
    ...(await rareWord(log, 1, 1)),
    ...(await rareWord(log, 10, 0.2)),
    ...(await floodWhileIndexing(log)),
    ...(await archivedSessions()),
  ];
}
