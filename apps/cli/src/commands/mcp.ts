import type { Command } from 'commander';

export function mcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('offer processes and teams as MCP tools, on standard input and output')
    .option('--agents-only', "offer no tools outside an agent's session")
    .action(async ({ agentsOnly = false }) => (await import('../mcp/serve.ts')).serveTools(agentsOnly));
}
