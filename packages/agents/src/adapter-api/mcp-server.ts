/** How an agent CLI starts `roam mcp`. The shell expands the variable, so no path needs quoting. */
export const MCP_SERVER = { command: '/bin/sh', args: ['-c', 'exec "$ROAM_HOME/mcp"'] };
