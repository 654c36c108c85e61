// Summaries by a model, of which a stand-in runs on loopback.

import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect } from './rig/fixtures.ts';
import { listen } from './rig/network.ts';
import { test } from './rig/scripted.ts';

const REPLIES = {
  anthropic: (text) => ({ type: 'message', content: [{ type: 'text', text }] }),
  openai: (content) => ({ choices: [{ message: { content } }] }),
};

for (const [provider, reply] of Object.entries(REPLIES)) {
  test(`a model of ${provider} writes the line, and if it fails the plain one stands`, async ({ roam, scripted }) => {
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

    const agent = await scripted.run('Work [hold go]');
    await agent.becomes({ summary: 'The model says: working' });
    roam.write('go', '');
    await agent.becomes({ summary: 'The model says: completed' });
    await agent.keys('a draft', 'C-c');
    await agent.do('explain');
    expect(requests.filter(({ stage }) => stage === 'completed')).toHaveLength(1);
    expect(requests[0]).toEqual({ stage: 'working', model: 'small', key: expect.stringMatching(/^(Bearer )?dummy$/) });

    status = 500;
    await agent.ask('Again');
    await expect.poll(() => requests.filter(({ stage }) => stage === 'completed')).toHaveLength(2);
    expect(await agent.do('show')).toMatchObject({ state: 'completed', summary: 'Done.' });
  });
}
