// The GraphQL queries and mutations that roam sends to GitHub.

import * as z from 'zod';
import type { Variables } from '../../host/git/program.ts';
import type { PullAddress, RepoAddress } from './addresses.ts';
import { queryField, runQuery } from './client.ts';

const PULL_FRAGMENT = `
  fragment Pull on PullRequest {
    id number url title state isDraft closedAt
    baseRefName headRefName headRefOid isCrossRepository headRepository { nameWithOwner }
    mergeable mergeStateStatus reviewDecision
    commits(last: 1) { nodes { commit { statusCheckRollup { state } } } }
  }`;

const nodes = <Node extends z.ZodType>(node: Node) =>
  z.object({ nodes: z.array(node.nullable()) }).transform(({ nodes }) => nodes.filter((each) => each !== null));
const lastCommit = <Rollup extends z.ZodType>(rollup: Rollup) =>
  nodes(z.object({ commit: z.object({ statusCheckRollup: rollup.nullable() }) }));

const pullSchema = z.object({
  ...{ id: z.string(), number: z.int(), url: z.url({ protocol: /^https?$/ }), title: z.string() },
  ...{ state: z.string(), isDraft: z.boolean(), closedAt: z.string().nullable() },
  ...{ baseRefName: z.string(), headRefName: z.string(), headRefOid: z.hex(), isCrossRepository: z.boolean() },
  headRepository: z.object({ nameWithOwner: z.string() }).nullable(),
  ...{ mergeable: z.string(), mergeStateStatus: z.string(), reviewDecision: z.string().nullable() },
  commits: lastCommit(z.object({ state: z.string() })),
});

export type Pull = z.output<typeof pullSchema>;

export interface Account {
  host: string;
  env: Variables;
}

/** Asks for one pull request by its number, or for the pull requests of a branch. */
export type Lookup = RepoAddress & ({ number: number } | { branch: string });

/**
 * A lookup by branch asks for several pull requests, because other people's forks can have a branch of the same name.
 */
const MAX_PULLS_PER_BRANCH = 10;

const foundSchema = z.object({ one: pullSchema.nullish(), some: nodes(pullSchema).optional() });

/** Runs all lookups in one request. A lookup's result is undefined if the account cannot see its repository. */
export async function lookUpPulls({ host, env }: Account, lookups: Lookup[]): Promise<(Pull[] | undefined)[]> {
  const parts = lookups.map((lookup, index) => {
    const [owner, name, key] = ['owner', 'name', 'key'].map((word) => `${word}${index}`) as [string, string, string];
    const order = 'orderBy: { field: CREATED_AT, direction: ASC }';
    const [type, value, field] =
      'number' in lookup
        ? ['Int', lookup.number, `one: pullRequest(number: $${key}) { ...Pull }`]
        : [
            'String',
            lookup.branch,
            `some: pullRequests(headRefName: $${key}, last: ${MAX_PULLS_PER_BRANCH}, ${order}) { nodes { ...Pull } }`,
          ];
    return {
      parameters: `$${owner}: String!, $${name}: String!, $${key}: ${type}!`,
      selection: `found${index}: repository(owner: $${owner}, name: $${name}) { ${field} }`,
      variables: { [owner]: lookup.owner, [name]: lookup.name, [key]: value },
    };
  });
  const query = `query Pulls(${parts.map((part) => part.parameters).join(', ')}) { ${parts.map((part) => part.selection).join('\n')} } ${PULL_FRAGMENT}`;
  const { data } = await runQuery(host, env, query, Object.assign({}, ...parts.map((part) => part.variables)));
  return lookups.map((_, index) => {
    const found = foundSchema.safeParse(data[`found${index}`]).data;
    return found && (found.some ?? (found.one ? [found.one] : []));
  });
}

export function fetchRepository(account: Account, { owner, name }: RepoAddress) {
  const query = `query Repository($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) { id viewerDefaultMergeMethod defaultBranchRef { name } }
  }`;
  const schema = z.object({
    id: z.string(),
    viewerDefaultMergeMethod: z.string(),
    defaultBranchRef: z.object({ name: z.string() }).nullable(),
  });
  return queryField(account, `show ${owner}/${name}`, schema, query, { owner, name });
}

export async function createPull(account: Account, input: Record<string, unknown>): Promise<Pull> {
  const query = `mutation Create($input: CreatePullRequestInput!) {
    createPullRequest(input: $input) { pullRequest { ...Pull } }
  } ${PULL_FRAGMENT}`;
  return (await queryField(account, 'open the pull request', z.object({ pullRequest: pullSchema }), query, { input }))
    .pullRequest;
}

export async function mergePull(account: Account, input: Record<string, unknown>): Promise<Pull> {
  const query = `mutation Merge($input: MergePullRequestInput!) {
    mergePullRequest(input: $input) { pullRequest { ...Pull } }
  } ${PULL_FRAGMENT}`;
  return (await queryField(account, 'merge the pull request', z.object({ pullRequest: pullSchema }), query, { input }))
    .pullRequest;
}

const NOT_FAILING = ['SUCCESS', 'NEUTRAL', 'SKIPPED', 'PENDING', 'EXPECTED'];

export async function fetchFailingChecks(account: Account, { owner, name, number }: PullAddress) {
  const query = `query Checks($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) { pullRequest(number: $number) {
      commits(last: 1) { nodes { commit { statusCheckRollup { contexts(first: 100) { nodes {
        ... on CheckRun { name conclusion summary: title url: detailsUrl }
        ... on StatusContext { name: context state summary: description url: targetUrl }
      } } } } } }
    } }
  }`;
  const text = z.string().nullish();
  const check = z.object({ name: z.string(), conclusion: text, state: text, summary: text, url: text });
  const schema = z.object({ pullRequest: z.object({ commits: lastCommit(z.object({ contexts: nodes(check) })) }) });
  const { pullRequest } = await queryField(account, 'list the checks', schema, query, { owner, name, number });
  const checks = pullRequest.commits[0]?.commit.statusCheckRollup?.contexts ?? [];
  return checks.filter(({ conclusion, state }) => !NOT_FAILING.includes(conclusion ?? state ?? 'PENDING'));
}
