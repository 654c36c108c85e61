// A server that fails in the middle of a streamed response can only break the connection off.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from '../../support/fixtures.ts';

const jsonLine = (value: object) => ['application/x-ndjson', `${JSON.stringify(value)}\n`];

/** The content type and the first chunk of each stream, by the last part of its path. */
const FIRST_CHUNKS = {
  search: jsonLine({ type: 'match', sessionId: 'a1', sessionName: 'api', row: 0, text: 'first part', url: '' }),
  lines: jsonLine({ text: 'first part\n', next: 1 }),
  export: ['application/x-asciicast', 'first part\n'],
  diff: ['text/plain', 'first part\n'],
};

/** Points the CLI at a server whose streams break off after one chunk, and are empty if the CLI resumes them. */
async function logInToFailingServer(roam) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const stream = FIRST_CHUNKS[pathname.split('/').at(-1)];
    if (!stream) return response.setHeader('content-type', 'application/json').end('{"id":"a1"}');
    const [contentType, chunk] = stream;
    response.setHeader('content-type', contentType).flushHeaders();
    if (!searchParams.has('from')) response.write(chunk);
    setTimeout(() => response.destroy(), 200);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  roam.cleanUps.push(() => server.close());
  roam.write('state/login.json', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}`, token: 'any' }));
}

for (const args of [
  ['search', 'part'],
  ['search', '--json', 'part'],
  ['logs', 'api'],
  ['export', 'api'],
  ['diff', 'api'],
]) {
  test(`roam ${args.join(' ')} prints a cause and a remedy when the response breaks off`, async ({ roam }) => {
    await logInToFailingServer(roam);
    const { code, stdout, stderr } = await roam.run(args);
    expect(stdout).toContain('first part');
    const asText = /^roam: The connection to the server ended .+\n +Try again.+\n$/;
    const asJson = /^\{"error":.+"message":"The connection to the server ended .+"remedy":"Try again.+\}\n$/;
    expect(stderr).toMatch(args.includes('--json') ? asJson : asText);
    expect(code).toBe(1);
  });
}
