// `roam mcp`: an MCP server on standard input and output that offers roam's tools to an agent.

import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { COORDINATOR_PROMPT } from '@roam/agents/coordinator-prompt';
import { VERSION } from '@roam/home/version';
import { RoamError } from '@roam/protocol/errors';
import * as z from 'zod';
import { connect } from '../server/connect.ts';
import { agentToken, enclosingSession } from '../server/identity.ts';
import { INSTRUCTIONS, TOOLS } from './tools.ts';

/**
 * Leaves `pattern` out of the JSON Schema, because patterns do not help a model and some model APIs refuse them. Input
 * is still checked against the patterns.
 */
function withoutPatterns(schema: z.ZodObject) {
  const toJsonSchema = () =>
    z.toJSONSchema(schema, { io: 'input', override: ({ jsonSchema }) => delete jsonSchema.pattern });
  return { '~standard': { ...schema['~standard'], jsonSchema: { input: toJsonSchema, output: toJsonSchema } } };
}

const textResult = (text: string) => ({ content: [{ type: 'text' as const, text }] });

function errorResult(error: unknown) {
  if (!(error instanceof RoamError)) throw error;
  return { ...textResult([error.message, ...(error.details ?? []), error.remedy].join('\n')), isError: true };
}

export function serveTools(agentsOnly: boolean): void {
  const { api, home } = connect();
  const caller = { api, self: enclosingSession(home) };
  const isOffered = !agentsOnly || agentToken(home) !== undefined;

  serveStdio(() => {
    const server = new McpServer({ name: 'roam', version: VERSION }, isOffered ? { instructions: INSTRUCTIONS } : {});
    for (const [name, { description, input, isReadOnly, call }] of isOffered ? Object.entries(TOOLS) : []) {
      const config = { description, inputSchema: withoutPatterns(input), annotations: { readOnlyHint: isReadOnly } };
      server.registerTool(name, config, (args) => call(args, caller).then(textResult, errorResult));
    }
    // Always offer the prompt, because Gemini CLI treats a server that offers nothing as broken.
    server.registerPrompt('coordinator', { description: 'Lead a team of agents on the task at hand' }, () => ({
      messages: [{ role: 'user', content: { type: 'text', text: COORDINATOR_PROMPT } }],
    }));
    return server;
  });
}
