import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect } from './expect.ts';

/** The official MCP client, connected to `roam mcp` through the script that roam gives to agents. */
export async function mcpClient(roam, { env }, args = []) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: `${roam.home}/mcp`, args, env, cwd: roam.folder }));
  roam.cleanUps.push(() => client.close());
  const called = new Set<string>();
  async function call(name: string, input: object, fails: boolean): Promise<string> {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    expect(isError, `${name}: ${content[0].text}`).toBe(fails);
    if (!fails) called.add(name);
    return content[0].text;
  }
  return {
    client,
    called,
    ok: (name, input = {}) => call(name, input, false),
    refused: (name, input = {}) => call(name, input, true),
  };
}
