// GitHub's GraphQL API, through `gh`, which has the user's credentials and knows their hosts.

import { errorCode, RoamError } from '@roam/protocol/errors';
import * as z from 'zod';
import { runProgram, type Variables } from '../../host/git/program.ts';

const ANSWER_MS = 30_000;
const NOT_SIGNED_IN = 4;

const replySchema = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).optional(),
});

/** Output can name any host, and gh would hand it a token from the environment. */
export async function isGitHub(host: string, env: Variables): Promise<boolean> {
  if (host === 'github.com' || host === env.GH_HOST?.toLowerCase()) return true;
  const asking = runProgram('gh', ['config', 'get', 'user', `--host=${host}`], { env, quietMs: ANSWER_MS });
  const outcome = await asking.catch((error) =>
    errorCode(error) === 'missing-program' ? undefined : Promise.reject(error),
  );
  return outcome?.code === 0 && outcome.stdout.trim() !== '';
}

/** Gives the data, in which whatever could not be found or seen is null, and GitHub's words on those. */
export async function ask(host: string, env: Variables, query: string, variables: Record<string, unknown>) {
  const launch = { env, input: JSON.stringify({ query, variables }), quietMs: ANSWER_MS };
  const { code, stdout, stderr, silentMs } = await runProgram(
    'gh',
    ['api', 'graphql', `--hostname=${host}`, '--input=-'],
    launch,
  );
  const { data, errors = [] } = parseReply(stdout);
  if (data) return { data, complaints: errors.map(({ message }) => message) };

  const said = (errors[0]?.message ?? stderr.trim().split('\n')[0] ?? '').replace(/^gh: |\.$/g, '').slice(0, 300);
  if (code === NOT_SIGNED_IN || /HTTP 401/.test(stderr)) {
    throw new RoamError(
      'needs-credentials',
      `gh is not signed in to ${host}.`,
      "Run `gh auth login` on the server's machine.",
    );
  }
  if (/rate limit/i.test(said))
    throw new RoamError('rate-limited', `${host} has limited the rate of requests.`, 'Try again later.');
  const cause = silentMs
    ? `${host} did not answer within ${silentMs / 1000} s.`
    : `The request to ${host} failed: ${said}.`;
  throw new RoamError('github-failed', cause, 'Check the network and `gh auth status`, and try again.');
}

/** For one field, which must be there. `deed` completes "GitHub would not …". */
export async function demand<Schema extends z.ZodType>(
  { host, env }: { host: string; env: Variables },
  deed: string,
  schema: Schema,
  query: string,
  variables: Record<string, unknown>,
): Promise<z.output<Schema>> {
  const { data, complaints } = await ask(host, env, query, variables);
  const parsed = schema.safeParse(Object.values(data)[0]);
  if (parsed.success) return parsed.data;
  const words = complaints[0]?.replace(/\.$/, '') ?? 'its answer had another form than expected';
  throw new RoamError('github-failed', `GitHub would not ${deed}: ${words}.`, 'Mend that, and try again.');
}

function parseReply(text: string): z.output<typeof replySchema> {
  try {
    return replySchema.parse(JSON.parse(text));
  } catch {
    return {};
  }
}
