// One round of questions to GitHub, for any number of sessions.

import { RoamError } from '@roam/protocol/errors';
import type { Variables } from '../../host/git/program.ts';
import type { PullsRecord } from '../../platform/database/records/code.ts';
import { isGitHub } from '../github/client.ts';
import { isOurs, type Project, projectOf } from '../github/project.ts';
import { type Account, type Lookup, lookUp, type Pull } from '../github/queries.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import { withNews, withUnknown } from './tracked.ts';

/** GitHub gives up on a request after ten seconds. */
const LOOKUPS_IN_A_REQUEST = 25;

/** The variables by which gh, and whose account it uses, can differ between sessions. */
const ACCOUNT_VARIABLE = /^(GH_\w+|GITHUB_\w*TOKEN|XDG_CONFIG_HOME|HOME|PATH)$/;

export interface Subject {
  record: PullsRecord;
  worktree: Worktree | undefined;
  env: Variables;
  createdAt: string;
}

export interface Finding {
  /** Each brings a record up to date with one answer. */
  changes: ((record: PullsRecord) => PullsRecord)[];
  hasAsked: boolean;
  failure?: RoamError;
}

interface Question {
  lookup: Lookup;
  account: Account;
  finding: Finding;
  take(pulls: Pull[] | undefined): void;
}

const accountKey = ({ host, env }: Account) =>
  JSON.stringify([
    host,
    Object.entries(env)
      .filter(([name]) => ACCOUNT_VARIABLE.test(name))
      .sort(),
  ]);

function once<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

export async function askAbout(subjects: Subject[]): Promise<Finding[]> {
  const projects = new Map<string, Promise<Project | undefined>>();
  const hosts = new Map<string, Promise<boolean>>();
  const batches = new Map<string, Question[]>();
  const findings: Finding[] = [];

  for (const subject of subjects) {
    const { worktree, env } = subject;
    const finding: Finding = { changes: [], hasAsked: false };
    findings.push(finding);
    const gitDir = worktree?.record.gitDir ?? '';
    const project =
      worktree && (await once(projects, gitDir, () => projectOf(worktree.shared(env), gitDir).catch(() => undefined)));
    for (const question of questionsOf(subject, project, finding)) {
      const { account, lookup } = question;
      const key = accountKey(account);
      if (await once(hosts, key, () => isGitHub(account.host, env))) once(batches, key, () => []).push(question);
      else if ('number' in lookup)
        finding.changes.push((record) =>
          withUnknown(record, lookup, `on ${account.host}, which gh is not signed in to`),
        );
    }
  }
  await Promise.all([...batches.values()].map(put));
  return findings;
}

async function put(questions: Question[]): Promise<void> {
  for (const { finding } of questions) finding.hasAsked = true;
  for (let start = 0; start < questions.length; start += LOOKUPS_IN_A_REQUEST) {
    const batch = questions.slice(start, start + LOOKUPS_IN_A_REQUEST) as [Question, ...Question[]];
    try {
      const answers = await lookUp(
        batch[0].account,
        batch.map(({ lookup }) => lookup),
      );
      for (const [index, { take }] of batch.entries()) take(answers[index]);
    } catch (error) {
      if (!(error instanceof RoamError)) throw error;
      for (const { finding } of questions.slice(start)) finding.failure = error;
      return;
    }
  }
}

function questionsOf(
  { record, worktree, env, createdAt }: Subject,
  project: Project | undefined,
  finding: Finding,
): Question[] {
  const { branch, pullRequest: number, createdAt: since = createdAt } = worktree?.record ?? {};
  const branches = [...new Set([branch, worktree?.branch])].filter((name) => typeof name === 'string');
  const question = (lookup: Lookup, take: Question['take']) => ({
    lookup,
    account: { host: lookup.host, env },
    finding,
    take,
  });

  const questions = record.pulls
    .filter(({ status }) => status !== 'merged')
    .map(({ address }) =>
      question(address, ([pull] = []) =>
        finding.changes.push((before) =>
          pull
            ? withNews(before, { pull, asked: address, isOwn: false, since })
            : withUnknown(before, address, 'not there, or hidden from this account'),
        ),
      ),
    );
  if (!project) return questions;

  const { base } = project;
  const takeOwn = (pulls: Pull[] | undefined, from: string) => {
    finding.failure ??= pulls
      ? undefined
      : new RoamError(
          'github-failed',
          `gh cannot see ${base.owner}/${base.name}.`,
          'Check the account with `gh auth status`.',
        );
    for (const pull of pulls ?? [])
      finding.changes.push((before) => withNews(before, { pull, isOwn: true, since: from }));
  };
  const lookups = branches
    .filter((name) => name !== worktree?.record.base)
    .map((name) =>
      question({ ...base, branch: name }, (pulls) =>
        takeOwn(
          pulls?.filter((pull) => isOurs(project, pull)),
          since,
        ),
      ),
    );
  const dispatched =
    number === undefined ? [] : [question({ ...base, number }, (pulls) => takeOwn(pulls, new Date(0).toISOString()))];
  return [...questions, ...lookups, ...dispatched];
}
