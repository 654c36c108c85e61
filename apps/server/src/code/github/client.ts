// Calls GitHub's GraphQL API through `gh`, which has the user's credentials and knows their GitHub hosts.

import { errorCode, RoamError } from '@roam/protocol/errors';
import * as z from 'zod';
import { runProgram, type Variables } from '../../host/git/program.ts';

const TIMEOUT_MS = 30_000;
const EXIT_NOT_SIGNED_IN = 4;

const replySchema = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).optional(),
});

/**
 * Whether the user uses this host as a GitHub. Check this before any request: a link in an agent's output can name any
 * host, and gh would send that host a token from the environment.
 */
export async function isGitHub(host: string, env: Variables): Promise<boolean> {
  if (host === 'github.com' || host === env.GH_HOST?.toLowerCase()) return true;
  const running = runProgram('gh', ['config', 'get', 'user', `--host=${host}`], { env, quietMs: TIMEOUT_MS });
  const outcome = await running.catch((error) =>
    errorCode(error) === 'missing-program' ? undefined : Promise.reject(error),
  );
  return outcome?.code === 0 && outcome.stdout.trim() !== '';
}

/**
 * Returns the query's data and GitHub's error messages. Anything that is missing or hidden from the account is null in
 * the data.
 */
export async function runQuery(host: string, env: Variables, query: string, variables: Record<string, unknown>) {
  const launch = { env, input: JSON.stringify({ query, variables }), quietMs: TIMEOUT_MS };
  const { code, stdout, stderr, silentMs } = await runProgram(
    'gh',
    ['api', 'graphql', `--hostname=${host}`, '--input=-'],
    launch,
  );
  const { data, errors = [] } = parseReply(stdout);
  if (data) return { data, errorMessages: errors.map(({ message }) => message) };

  const errorText = (errors[0]?.message ?? stderr.trim().split('\n')[0] ?? '').replace(/^gh: |\.$/g, '').slice(0, 300);
  if (code === EXIT_NOT_SIGNED_IN || /HTTP 401/.test(stderr)) {
    throw new RoamError(
      'needs-credentials',
      `gh is not signed in to ${host}.`,
      "Run `gh auth login` on the server's machine.",
    );
  }
  if (/rate limit/i.test(errorText))
    throw new RoamError('rate-limited', `${host} has limited the rate of requests.`, 'Try again later.');
  const cause = silentMs
    ? `${host} did not answer within ${silentMs / 1000} s.`
    : `The request to ${host} failed: ${errorText}.`;
  throw new RoamError('github-failed', cause, 'Check the network and `gh auth status`, and try again.');
}

/**
 * Runs a query with one top-level field, and throws unless that field matches the schema. `action` completes the
 * message "GitHub would not …".
 */
export async function queryField<Schema extends z.ZodType>(
  { host, env }: { host: string; env: Variables },
  action: string,
  schema: Schema,
  query: string,
  variables: Record<string, unknown>,
): Promise<z.output<Schema>> {
  const { data, errorMessages } = await runQuery(host, env, query, variables);
  const parsed = schema.safeParse(Object.values(data)[0]);
  if (parsed.success) return parsed.data;
  const reason = errorMessages[0]?.replace(/\.$/, '') ?? 'its response had an unexpected format';
  throw new RoamError('github-failed', `GitHub would not ${action}: ${reason}.`, 'Fix that, and try again.');
}

function parseReply(text: string): z.output<typeof replySchema> {
  try {
    return replySchema.parse(JSON.parse(text));
  } catch {
    return {};
  }
}
