// A stand-in for GitHub. The real `gh` reaches it over a Unix socket, and each request is checked and answered by
// GitHub's published GraphQL schema. Its repository, acme/app, is a real bare one.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { schema as published } from '@octokit/graphql-schema';
import { buildClientSchema, graphql } from 'graphql';
import { needs } from './fixtures.ts';
import { test as base, type Checkout } from './project.ts';
import type { Roam } from './roam.ts';

export const APP_URL = 'https://github.com/acme/app.git';
const TOKEN = 'dummy-token-for-a-stand-in';

const schema = buildClientSchema(published.json);

const failure = (type: string, message: string) => Object.assign(new Error(message), { type });

class GitHub {
  pulls = [];
  requests = [];
  /** While this is set, the stand-in sends it instead of the API's real response. */
  outage: { status: number; body: object } | undefined;
  readonly remote: Checkout;

  constructor(remote: Checkout) {
    this.remote = remote;
  }

  async start(roam: Roam) {
    const socket = join(roam.folder, 'github.sock');
    const server = createServer(async (request, response) => {
      const { status, body } = await this.answer(request);
      response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' }).end(JSON.stringify(body));
    });
    await once(server.listen(socket), 'listening');
    roam.cleanUps.push(() => server.close());
    roam.write('.config/gh/config.yml', `version: "1"\nhttp_unix_socket: ${socket}\n`);
    Object.assign(roam.env, { GH_TOKEN: TOKEN, DO_NOT_TRACK: '1' });
    this.remote.git('config', '--global', `url.${this.remote.path}.insteadOf`, APP_URL);
    return this;
  }

  private async answer(request) {
    const { query, variables } = await json(request).catch(() => ({}));
    const { host, authorization } = request.headers;
    this.requests.push({ host, variables });
    if (this.outage) return this.outage;
    if (host !== 'api.github.com' || request.url !== '/graphql') return { status: 404, body: { message: 'Not Found' } };
    if (authorization !== `token ${TOKEN}`) return { status: 401, body: { message: 'Bad credentials' } };

    const { data, errors } = await graphql({ schema, source: query, variableValues: variables, rootValue: this.root });
    const typed = errors?.map(({ message, path, originalError }) => ({ type: originalError?.type, path, message }));
    return { status: 200, body: { data, errors: typed } };
  }

  /** Opens a pull request as someone would on the site. */
  open(fields) {
    const number = this.pulls.length + 1;
    const pull = {
      number,
      title: 'A change',
      state: 'OPEN',
      isDraft: false,
      baseRefName: 'main',
      checks: [],
      ...fields,
    };
    this.pulls.push(pull);
    this.view(pull);
    return pull;
  }

  merge(pull, method = 'SQUASH') {
    const { headRefOid, baseRefName } = this.view(pull);
    const tree = this.remote.git('merge-tree', '--write-tree', baseRefName, headRefOid);
    const parents = ['-p', baseRefName, ...(method === 'MERGE' ? ['-p', headRefOid] : [])];
    const commit = this.remote.git('commit-tree', ...parents, '-m', `${pull.title} (#${pull.number})`, tree);
    this.remote.git('update-ref', `refs/heads/${baseRefName}`, commit);
    if (!pull.fork) this.remote.git('update-ref', '-d', `refs/heads/${pull.headRefName}`);
    Object.assign(pull, { state: 'MERGED', closedAt: new Date().toISOString().replace(/\.\d+/, ''), method });
  }

  private view(pull) {
    const { number, state, checks, fork, headRefName, baseRefName } = pull;
    const ref = `refs/pull/${number}/head`;
    if (state === 'OPEN') this.remote.git('fetch', (fork ?? this.remote).path, `+refs/heads/${headRefName}:${ref}`);
    const headRefOid = pull.headRefOid ?? this.remote.git('rev-parse', ref);
    const isClean = this.remote.tries('merge-tree', '--write-tree', baseRefName, headRefOid);
    const outcomes = checks.map(({ conclusion, state }) => conclusion ?? state ?? 'PENDING');
    const rollup = ['FAILURE', 'ERROR', 'PENDING', 'SUCCESS'].find((outcome) => outcomes.includes(outcome));
    const contexts = checks.map((check) => ({ __typename: check.context ? 'StatusContext' : 'CheckRun', ...check }));
    const isBlocked = ['REVIEW_REQUIRED', 'CHANGES_REQUESTED'].includes(pull.reviewDecision);
    return {
      ...{ ...pull, id: `PR_${number}`, url: `https://github.com/acme/app/pull/${number}`, headRefOid },
      isCrossRepository: Boolean(fork),
      headRepository: { nameWithOwner: fork ? 'guest/app' : 'acme/app' },
      mergeable: state !== 'OPEN' ? 'UNKNOWN' : isClean ? 'MERGEABLE' : 'CONFLICTING',
      mergeStateStatus: !isClean
        ? 'DIRTY'
        : isBlocked
          ? 'BLOCKED'
          : rollup && rollup !== 'SUCCESS'
            ? 'UNSTABLE'
            : 'CLEAN',
      commits: {
        nodes: [{ commit: { statusCheckRollup: rollup && { state: rollup, contexts: { nodes: contexts } } } }],
      },
    };
  }

  private readonly root = {
    repository: ({ owner, name }) => {
      if (`${owner}/${name}`.toLowerCase() !== 'acme/app')
        throw failure('NOT_FOUND', `Could not resolve to a Repository with the name '${owner}/${name}'.`);
      return {
        ...{ id: 'R_app', viewerDefaultMergeMethod: 'SQUASH', defaultBranchRef: { name: 'main' } },
        pullRequest: ({ number }) => {
          if (this.pulls[number - 1]) return this.view(this.pulls[number - 1]);
          throw failure('NOT_FOUND', `Could not resolve to a PullRequest with the number of ${number}.`);
        },
        pullRequests: ({ headRefName, last }) => ({
          nodes: this.pulls
            .filter((pull) => pull.headRefName === headRefName)
            .slice(-last)
            .map((pull) => this.view(pull)),
        }),
      };
    },

    createPullRequest: ({ input: { draft, ...input } }) => {
      if (!this.remote.tries('rev-parse', '--verify', `refs/heads/${input.baseRefName}`))
        throw failure('UNPROCESSABLE', 'Base ref must be a branch');
      return { pullRequest: this.view(this.open({ ...input, isDraft: draft })) };
    },

    mergePullRequest: ({ input: { pullRequestId, expectedHeadOid, mergeMethod } }) => {
      const pull = this.pulls[Number(pullRequestId.slice('PR_'.length)) - 1];
      const { headRefOid, mergeStateStatus } = this.view(pull);
      if (expectedHeadOid !== headRefOid)
        throw failure('UNPROCESSABLE', 'Head branch was modified. Review and try the merge again.');
      if (mergeStateStatus === 'BLOCKED')
        throw failure('UNPROCESSABLE', 'At least 1 approving review is required by reviewers with write access.');
      this.merge(pull, mergeMethod);
      return { pullRequest: this.view(pull) };
    },
  };
}

export const test = base.extend({
  async github({ roam, project }, use) {
    needs('gh');
    const github = await new GitHub(project.remote).start(roam);
    project.main.git('remote', 'set-url', 'origin', APP_URL);
    await use(github);
  },
});
