import { type ErrorBody, RoamError } from '@roam/protocol/errors';
import type { Repo } from '@roam/protocol/repos';
import { isRemoteUrl } from '@roam/protocol/work-view';
import type { Command } from 'commander';
import { absoluteFolder } from '../arguments/folder.ts';
import { shortened } from '../output/agent-text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { progressLine } from '../output/progress-line.ts';
import { connect } from '../server/connect.ts';
import { ownEnvironment } from '../server/environment.ts';

async function add(given: string, flags: JsonFlag & { name?: string }): Promise<void> {
  const server = connect();
  const source = server.login || given === '' || isRemoteUrl(given) ? given : absoluteFolder(given);
  const progress = progressLine();
  try {
    for await (const news of await server.api('POST /repos', {
      body: { source, name: flags.name, env: ownEnvironment(server) },
    })) {
      if (news.type === 'progress') progress.show(news.text);
      if (news.type === 'failed') throw RoamError.from(news.error as ErrorBody);
      if (news.type !== 'added') continue;
      const { name, path } = news.repo;
      progress.end();
      report(
        flags,
        news.repo,
        `Added "${name}", at ${path}.`,
        `\`roam run --repo ${name} "your task"\` dispatches an agent there.`,
      );
    }
  } finally {
    progress.end();
  }
}

const row = ({ name, worktrees, path, state, url, setup }: Repo) => [
  name,
  `${worktrees}`,
  state === 'ready' ? path : `${path} (${state})`,
  url ?? '',
  shortened(setup ?? '', 40),
];

export function repoCommand(program: Command): void {
  const repo = program.command('repo').description('add, list or forget repositories');
  jsonCommand(repo, 'add <url|path>', 'clone a repository, or register a folder')
    .option('--name <name>', "what to call it (the URL's or the folder's last part by default)")
    .action(add);

  jsonCommand(repo, 'ls', 'list the repositories that were added, or that a session has run in').action(
    async (flags: JsonFlag) => {
      const repos = await connect().api('GET /repos');
      const { table } = await import('../output/table.ts');
      const lines =
        repos.length > 0
          ? table([['NAME', 'WORKTREES', 'FOLDER', 'REMOTE', 'SETUP'], ...repos.map(row)])
          : ['No repositories. `roam repo add` clones a URL, or registers a folder.'];
      report(flags, repos, ...lines);
    },
  );

  jsonCommand(repo, 'rm <name>', 'forget a repository and leave its files, or give up cloning it').action(
    async (name: string, flags: JsonFlag) => {
      const gone = await connect().api('DELETE /repos/:name', { params: { name } });
      const files = gone.state === 'ready' ? ` Its files stay in ${gone.path}.` : '';
      report(
        flags,
        gone,
        gone.state === 'cloning' ? `Gave up cloning "${gone.name}".` : `Forgot "${gone.name}".${files}`,
      );
    },
  );
}
