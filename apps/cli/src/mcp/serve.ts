import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { COORDINATOR_PROMPT } from '@roam/agents/coordinator-prompt';
import { VERSION } from '@roam/home/version';
import { RoamError } from '@roam/protocol/errors';
import * as z from 'zod';
import { connect } from '../server/connect.ts';
import { agentToken, enclosingSession } from '../server/identity.ts';
import { INSTRUCTIONS, TOOLS } from './tools.ts';

/** Patterns mean nothing to a model, and some models' APIs refuse them. The input is checked against them all the same. */
function withoutPatterns(schema: z.ZodObject) {
  const plain = () => z.toJSONSchema(schema, { io: 'input', override: ({ jsonSchema }) => delete jsonSchema.pattern });
  return { '~standard': { ...schema['~standard'], jsonSchema: { input: plain, output: plain } } };
}

const said = (text: string) => ({ content: [{ type: 'text' as const, text }] });

function explain(error: unknown) {
  if (!(error instanceof RoamError)) throw error;
  return { ...said([error.message, ...(error.details ?? []), error.remedy].join('\n')), isError: true };
}

export function serveTools(agentsOnly: boolean): void {
  const { api, home } = connect();
  const caller = { api, self: enclosingSession(home) };
  const isOffered = !agentsOnly || agentToken(home) !== undefined;

  serveStdio(() => {
    const server = new McpServer({ name: 'roam', version: VERSION }, isOffered ? { instructions: INSTRUCTIONS } : {});
    for (const [name, { description, input, isReadOnly, call }] of isOffered ? Object.entries(TOOLS) : []) {
      const about = { description, inputSchema: withoutPatterns(input), annotations: { readOnlyHint: isReadOnly } };
      server.registerTool(name, about, (given) => call(given, caller).then(said, explain));
    }
    // Gemini CLI takes a server that offers nothing at all for a broken one.
    server.registerPrompt('coordinator', { description: 'Lead a team of agents on the task at hand' }, () => ({
      messages: [{ role: 'user', content: { type: 'text', text: COORDINATOR_PROMPT } }],
    }));
    return server;
  });
}
