// Random work in a git checkout, and an exact description of a checkout, for the property tests of rewinding.

import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Random } from '../server/simulation/random.ts';

/** Some of these are folders of others, so that a file and a folder take each other's place. */
const PATHS = [
  'a.txt',
  'b.sh',
  'src',
  'src/c.txt',
  'src/deep/d.txt',
  'with space.txt',
  'é "q"\n.txt',
  '-dash',
  'crlf.bat',
  'x*',
];

/** A first commit, and a branch `side` that conflicts with most changes to a.txt. */
export const SET_UP = String.raw`
  mkdir -p src/deep
  for file in a.txt b.sh src/c.txt src/deep/d.txt; do echo "first $file" > $file; done
  printf '*.bat text eol=crlf\n' > .gitattributes
  printf '*.log\n' > .gitignore
  git add --all && git commit -qm First
  git checkout -qb side && echo side > a.txt && echo side > side.txt && git add --all && git commit -qm Side
  git checkout -q -`;

/** Returns one shell command. It may fail, as a command does that finds no file to act on. */
export function randomEdit(random: Random): string {
  const path = () => `'./${random.pick(PATHS)}'`;
  const makeRoom = (file: string) =>
    `rm -rf ${file}; [ -d "$(dirname ${file})" ] || { rm -f src; mkdir -p "$(dirname ${file})"; }`;
  const text = `text ${random.upTo(999)}`;
  const [file, other] = [path(), path()];
  return random.weighted([
    [5, `${makeRoom(file)}; echo ${text} > ${file}`],
    [2, `[ -L ${file} ] || printf '${text}\\r\\n' >> ${file}`],
    [3, `rm -rf ${file}`],
    [2, `[ -e ${file} ] && [ ! -e ${other} ] && mv ${file} ${other}`],
    [1, `git mv ${file} ${other}`],
    [2, `[ -f ${file} ] && chmod ${random.pick(['755', '644'])} ${file}`],
    [1, `${makeRoom(file)}; ln -s ${random.pick(['a.txt', 'missing', 'src'])} ${file}`],
    [3, `git add -- ${file}`],
    [1, `git add --intent-to-add -- ${file}`],
    [1, `git rm -rq --cached -- ${file}`],
    [1, 'git add --all'],
    [2, `git commit -qm '${text}'`],
    [1, `git add --all && git commit -qm '${text}'`],
    [1, `git commit -q --amend -m '${text}'`],
    [
      3,
      `rm -rf a.txt; echo ${text} > a.txt; git add --all && git commit -qm '${text}'; git merge --no-commit --no-ff side`,
    ],
    [1, 'git merge --abort'],
    [1, 'git reset -q --hard'],
    [1, `git checkout -qb branch-${random.upTo(999)}`],
    [1, `echo ${text} > build.log`],
  ]);
}

function listFiles(root: string, folder = ''): [string, string][] {
  return readdirSync(join(root, folder)).flatMap((name): [string, string][] => {
    const path = join(folder, name);
    const stats = lstatSync(join(root, path));
    if (name === '.git' || name.endsWith('.log')) return [];
    if (stats.isDirectory()) return listFiles(root, path);
    if (stats.isSymbolicLink()) return [[path, `link to ${readlinkSync(join(root, path))}`]];
    const content = readFileSync(join(root, path), 'latin1');
    return [[path, `${(stats.mode & 0o777).toString(8)} ${content}`]];
  });
}

/** All that a rewind promises to put back. Ignored files and empty folders are not part of it. */
export function describeCheckout(root: string, env: Record<string, string>) {
  const git = (...args: string[]) =>
    spawnSync('git', args, { cwd: root, env: { ...env, GIT_OPTIONAL_LOCKS: '0' }, encoding: 'utf8' }).stdout;
  const gitDir = git('rev-parse', '--absolute-git-dir').trim();
  const gitFile = (name: string) => existsSync(join(gitDir, name)) && readFileSync(join(gitDir, name), 'utf8');
  return {
    files: Object.fromEntries(listFiles(root)),
    index: git('ls-files', '--stage', '-v').split('\n'),
    staged: git('diff', '--cached', '--name-status').split('\n'),
    head: git('rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD'),
    merge: ['MERGE_HEAD', 'MERGE_MSG', 'MERGE_MODE'].map(gitFile),
  };
}
