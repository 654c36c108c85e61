// Summaries that a model writes. A stand-in for the model runs on loopback.

import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect } from '../../support/fixtures.ts';
import { listen } from '../../support/network.ts';
import { test } from '../../support/scripted.ts';

const REPLIES = {
  anthropic: (text) => ({ type: 'message', content: [{ type: 'text', text }] }),
  openai: (content) => ({ choices: [{ message: { content } }] }),
};

for (const [provider, reply] of Object.entries(REPLIES)) {
  test(`a model of ${provider} writes the summary, and the agent's own reply is used when the model fails`, {
    tag: '@nightly',
  }, async ({ roam, scripted }) => {
    const requests = [];
    let status = 200;
    const model = createServer(async (request, response) => {
      const body = await json(request);
      const stage = /<state>\n(\w+)/.exec(body.messages.at(-1).content)[1];
      requests.push({ stage, model: body.model, key: request.headers['x-api-key'] ?? request.headers.authorization });
      response.writeHead(status, { 'content-type': 'application/json' });
      response.end(JSON.stringify(reply(`The model says:\n\x1b${stage}`)));
    });
    const { port } = await listen(roam, model);
    Object.assign(roam.env, { SUMMARY_KEY: 'dummy', ANTHROPIC_API_KEY: 'not-this', OPENAI_API_KEY: 'not-this' });
    scripted.configure(
      `summaries = { provider = "${provider}", model = "small", base_url = "http://127.0.0.1:${port}", api_key_env = "SUMMARY_KEY" }`,
    );

    const agent = await scripted.dispatch({ prompt: 'Work [hold go]' });
    await agent.becomes({ summary: 'The model says: working' });
    roam.write('go', '');
    await agent.becomes({ summary: 'The model says: completed' });
    await agent.keys('a draft', 'C-c');
    await agent.explain();
    expect(requests.filter(({ stage }) => stage === 'completed')).toHaveLength(1);
    expect(requests[0]).toEqual({ stage: 'working', model: 'small', key: expect.stringMatching(/^(Bearer )?dummy$/) });

    status = 500;
    await agent.ask('Again');
    await expect.poll(() => requests.filter(({ stage }) => stage === 'completed')).toHaveLength(2);
    expect(await agent.show()).toMatchObject({ state: 'completed', summary: 'Done.' });
  });
}

/** A model host that records the API keys which it receives. With `redirectTo`, it redirects each request there. */
async function modelHost(roam, reply, redirectTo?: string) {
  const keys = [];
  const server = createServer(async (request, response) => {
    await json(request);
    keys.push(request.headers['x-api-key'] ?? request.headers.authorization.replace('Bearer ', ''));
    if (redirectTo) return response.writeHead(307, { location: redirectTo + request.url }).end();
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply('From the model')));
  });
  return { keys, url: `http://127.0.0.1:${(await listen(roam, server)).port}` };
}

const failures = (roam) => roam.log().flatMap(({ msg, cause }) => (msg === 'the summary model failed' ? cause : []));

const GATEWAYS = [
  {
    provider: 'anthropic',
    variables: ['ANTHROPIC_BASE_URL', 'ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
    file: (url) => ['.claude/settings.json', `\ufeff${JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } })}`],
  },
  {
    provider: 'openai',
    variables: ['OPENAI_BASE_URL', 'OPENAI_API_KEY'],
    file: (url) => ['.codex/config.toml', `[model_providers.own]\nbase_url = "${url}"\nenv_key = "OPENAI_API_KEY"`],
  },
];

for (const { provider, variables, file } of GATEWAYS) {
  test(`the key of a gateway to ${provider} goes to that gateway, and to no other host`, async ({ roam, scripted }) => {
    const [urlVariable, keyVariable] = variables;
    const other = await modelHost(roam, REPLIES[provider]);
    const gateway = await modelHost(roam, REPLIES[provider]);
    const redirecting = await modelHost(roam, REPLIES[provider], other.url);
    const configure = (more = '') => scripted.configure(`summaries = { provider = "${provider}", model = "m"${more} }`);
    const dispatch = (env) => roam.dispatch({ prompt: 'Work', env });
    const failsWith = (cause) => expect.poll(() => failures(roam).at(-1)).toMatch(cause);
    // Whatever is meant for the provider itself ends at this proxy, which refuses it.
    const { port } = await listen(roam, createServer());
    await roam.ok(['up'], { env: { HTTPS_PROXY: `127.0.0.1:${port}`, [urlVariable]: other.url } });

    configure();
    for (const name of variables.slice(1)) {
      await (await dispatch({ [urlVariable]: gateway.url, [name]: name })).becomes({ summary: 'From the model' });
      expect(gateway.keys).toContain(name);
    }
    await dispatch({ [urlVariable]: redirecting.url, [keyVariable]: 'secret' });
    await failsWith(/307/);

    configure(`, base_url = "${other.url}", api_key_env = "${keyVariable}"`);
    roam.write(...file(gateway.url));
    await dispatch({ [keyVariable]: 'secret' });
    await failsWith(/may belong to another host/);
    expect(other.keys).toEqual([]);
  });
}
