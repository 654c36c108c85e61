// An agent in a repository whose turns run shell commands.

import { expect } from './fixtures.ts';
import { test as base } from './project.ts';

/** Adds the calls that are about turns to a session. */
export function withTurns(roam, agent) {
  const path = `/sessions/${agent.id}`;
  return Object.assign(agent, {
    turns: async () => (await roam.api.get(`${path}/turns`)).turns,
    changesOf: async (scope) =>
      (await roam.api.get(`${path}/changes`, scope)).files.map((file) => `${file.status} ${file.path}`),
    /** Rewinds, and waits until the agent has been told. */
    async rewind(body) {
      const result = await roam.api.post(`${path}/rewind`, body);
      await agent.reaches('idle', 'completed', 'stopped');
      return result;
    },
    /** Has the agent run a shell line as one turn, and returns that turn once it has its checkpoint. */
    async works(line: string) {
      expect((await agent.ask(`[run ${line}]`)).reply ?? '').not.toMatch(/fatal|not found/);
      return (await agent.turns()).at(-1);
    },
  });
}

export const test = base.extend({
  /** The agent "task", whose third turn has deleted the work of its second. */
  async task({ roam, project }, use) {
    const agent = withTurns(roam, await project.run({ name: 'task' }));
    await agent.works('echo one > one.txt');
    await agent.works('echo two > two.txt');
    await agent.works('rm two.txt; echo three >> one.txt');
    await use(agent);
  },
});
