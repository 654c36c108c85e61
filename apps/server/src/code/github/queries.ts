// What roam asks of GitHub.

import * as z from 'zod';
import type { Variables } from '../../host/git/program.ts';
import type { PullAddress, Slug } from './addresses.ts';
import { ask, demand } from './client.ts';

const FIELDS = `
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

/** One pull request, or those of a branch. */
export type Lookup = Slug & ({ number: number } | { branch: string });

/** Strangers' forks can have branches of the same name. */
const PULLS_OF_A_BRANCH = 10;

const foundSchema = z.object({ one: pullSchema.nullish(), some: nodes(pullSchema).optional() });

/** Asks for all in one request. A repository that cannot be seen gives nothing in place of a list. */
export async function lookUp({ host, env }: Account, lookups: Lookup[]): Promise<(Pull[] | undefined)[]> {
  const deps = lookups.map((lookup, index) => {
    const [owner, name, key] = ['owner', 'name', 'key'].map((word) => `${word}${index}`) as [string, string, string];
    const order = 'orderBy: { field: CREATED_AT, direction: ASC }';
    const [type, value, field] =
      'number' in lookup
        ? ['Int', lookup.number, `one: pullRequest(number: $${key}) { ...Pull }`]
        : [
            'String',
            lookup.branch,
            `some: pullRequests(headRefName: $${key}, last: ${PULLS_OF_A_BRANCH}, ${order}) { nodes { ...Pull } }`,
          ];
    return {
      parameters: `$${owner}: String!, $${name}: String!, $${key}: ${type}!`,
      selection: `found${index}: repository(owner: $${owner}, name: $${name}) { ${field} }`,
      variables: { [owner]: lookup.owner, [name]: lookup.name, [key]: value },
    };
  });
  const query = `query Pulls(${deps.map((part) => part.parameters).join(', ')}) { ${deps.map((part) => part.selection).join('\n')} } ${FIELDS}`;
  const { data } = await ask(host, env, query, Object.assign({}, ...deps.map((part) => part.variables)));
  return lookups.map((_, index) => {
    const found = foundSchema.safeParse(data[`found${index}`]).data;
    return found && (found.some ?? (found.one ? [found.one] : []));
  });
}

export function describeRepository(account: Account, { owner, name }: Slug) {
  const query = `query Repository($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) { id viewerDefaultMergeMethod defaultBranchRef { name } }
  }`;
  const schema = z.object({
    id: z.string(),
    viewerDefaultMergeMethod: z.string(),
    defaultBranchRef: z.object({ name: z.string() }).nullable(),
  });
  return demand(account, `show ${owner}/${name}`, schema, query, { owner, name });
}

export async function createPull(account: Account, input: Record<string, unknown>): Promise<Pull> {
  const query = `mutation Create($input: CreatePullRequestInput!) {
    createPullRequest(input: $input) { pullRequest { ...Pull } }
  } ${FIELDS}`;
  return (await demand(account, 'open the pull request', z.object({ pullRequest: pullSchema }), query, { input }))
    .pullRequest;
}

export async function mergePull(account: Account, input: Record<string, unknown>): Promise<Pull> {
  const query = `mutation Merge($input: MergePullRequestInput!) {
    mergePullRequest(input: $input) { pullRequest { ...Pull } }
  } ${FIELDS}`;
  return (await demand(account, 'merge the pull request', z.object({ pullRequest: pullSchema }), query, { input }))
    .pullRequest;
}

const PASSING = ['SUCCESS', 'NEUTRAL', 'SKIPPED', 'PENDING', 'EXPECTED'];

export async function failingChecks(account: Account, { owner, name, number }: PullAddress) {
  const query = `query Checks($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) { pullRequest(number: $number) {
      commits(last: 1) { nodes { commit { statusCheckRollup { contexts(first: 100) { nodes {
        ... on CheckRun { name conclusion words: title url: detailsUrl }
        ... on StatusContext { name: context state words: description url: targetUrl }
      } } } } } }
    } }
  }`;
  const text = z.string().nullish();
  const check = z.object({ name: z.string(), conclusion: text, state: text, words: text, url: text });
  const schema = z.object({ pullRequest: z.object({ commits: lastCommit(z.object({ contexts: nodes(check) })) }) });
  const { pullRequest } = await demand(account, 'list the checks', schema, query, { owner, name, number });
  const checks = pullRequest.commits[0]?.commit.statusCheckRollup?.contexts ?? [];
  return checks.filter(({ conclusion, state }) => !PASSING.includes(conclusion ?? state ?? 'PENDING'));
}
