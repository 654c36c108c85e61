// Describes a folder of this machine so that another machine can find the same code.

import { execFile } from 'node:child_process';
import type { CallerFolder } from '@roam/protocol/schemas';
import { withoutSecrets } from '@roam/protocol/work-text';

export async function describeCallerFolder(cwd: string): Promise<CallerFolder> {
  /** Resolves with undefined if git fails, as it does outside a repository. */
  const git = (...args: string[]) =>
    new Promise<string | undefined>((resolve) =>
      execFile('git', args, { cwd }, (error, stdout) => resolve(error ? undefined : stdout.replace(/\n$/, ''))),
    );
  const remotes = (await git('remote'))?.split('\n') ?? [];
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  const [url, folder, head, branch, upstream] = await Promise.all([
    remote && git('config', '--get', `remote.${remote}.url`),
    git('rev-parse', '--show-prefix'),
    git('rev-parse', '--verify', 'HEAD'),
    git('symbolic-ref', '--quiet', '--short', 'HEAD'),
    git('rev-parse', '--symbolic-full-name', '@{upstream}'),
  ]);
  if (!url || !head || folder === undefined) return { cwd };

  const prefix = `refs/remotes/${remote}/`;
  const containing = (await git('for-each-ref', '--format=%(refname)', '--contains', head, prefix))?.split('\n') ?? [];
  const followed = [upstream, `${prefix}${branch}`].find((ref) => ref && containing.includes(ref));
  const unpushed = Number(await git('rev-list', '--count', head, '--not', `--remotes=${remote}`)) || 0;
  return {
    cwd,
    checkout: { url: withoutSecrets(url), folder, base: followed?.slice(prefix.length) ?? head, unpushed },
  };
}
