import { type ErrorBody, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE, onMachine } from '@roam/protocol/machine-text';
import type { Repo } from '@roam/protocol/repos';
import { isRemoteUrl } from '@roam/protocol/work-text';
import type { Command } from 'commander';
import { absoluteFolder } from '../arguments/folder.ts';
import { shorten } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { createProgressLine } from '../output/progress-line.ts';
import { connect } from '../server/connect.ts';
import { environmentToSend } from '../server/environment.ts';
import { type OnFlag, onOption } from './shared/on-flag.ts';

async function add(given: string, flags: JsonFlag & OnFlag & { name?: string }): Promise<void> {
  const server = connect();
  const isElsewhere = server.login || (flags.on ?? LOCAL_MACHINE) !== LOCAL_MACHINE;
  const source = isElsewhere || given === '' || isRemoteUrl(given) ? given : absoluteFolder(given);
  const progress = createProgressLine();
  try {
    for await (const update of await server.api('POST /repos', {
      body: { source, name: flags.name, on: flags.on, env: environmentToSend(server) },
    })) {
      if (update.type === 'progress') progress.show(update.text);
      if (update.type === 'failed') throw RoamError.from(update.error as ErrorBody);
      if (update.type !== 'added') continue;
      const { name, path, machine = LOCAL_MACHINE } = update.repo;
      const [where, flag] = machine === LOCAL_MACHINE ? ['', ''] : [` on ${machine}`, ` --on ${machine}`];
      progress.end();
      printResult(
        flags,
        update.repo,
        `Added "${name}", at ${path}${where}.`,
        `\`roam run${flag} --repo ${name} "your task"\` dispatches an agent there.`,
      );
    }
  } finally {
    progress.end();
  }
}

const row = ({ name, machine = LOCAL_MACHINE, worktrees, path, state, url, setup }: Repo) => [
  onMachine(machine, name),
  `${worktrees}`,
  state === 'ready' ? path : `${path} (${state})`,
  url ?? '',
  shorten(setup ?? '', 40),
];

export function repoCommand(program: Command): void {
  const repo = program.command('repo').description('add, list or forget repositories');
  addJsonCommand(repo, 'add <url|path>', 'clone a repository, or register a folder')
    .option('--name <name>', 'a name for the repository (the last part of the URL or folder by default)')
    .addOption(onOption())
    .action(add);

  addJsonCommand(repo, 'ls', 'list the repositories that were added, or that a session has run in').action(
    async (flags: JsonFlag) => {
      const repos = await connect().api('GET /repos');
      const { formatTable } = await import('../output/table.ts');
      const lines =
        repos.length > 0
          ? formatTable([['NAME', 'WORKTREES', 'FOLDER', 'REMOTE', 'SETUP'], ...repos.map(row)])
          : ['No repositories. `roam repo add` clones a URL, or registers a folder.'];
      printResult(flags, repos, ...lines);
    },
  );

  addJsonCommand(repo, 'rm <name>', 'forget a repository without deleting its files, or cancel its clone').action(
    async (name: string, flags: JsonFlag) => {
      const removed = await connect().api('DELETE /repos/:name', { params: { name } });
      const files = removed.state === 'ready' ? ` Its files stay in ${removed.path}.` : '';
      printResult(
        flags,
        removed,
        removed.state === 'cloning' ? `Gave up cloning "${removed.name}".` : `Forgot "${removed.name}".${files}`,
      );
    },
  );
}
