// A hub with a project, and machines that its agents can move to.

import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeTests } from '@playwright/test';
import { test as withFleet } from './machines.ts';
import { test as withProject } from './project.ts';
import type { Roam } from './roam.ts';

export function shareGitSettings<Machine extends Roam>(from: Roam, to: Machine): Machine {
  to.env.GIT_CONFIG_NOSYSTEM = '1';
  copyFileSync(join(from.folder, '.gitconfig'), join(to.folder, '.gitconfig'));
  return to;
}

export const move = ({ roam, id }, to: string, fields?) => roam.api.post(`/sessions/${id}/move`, { to, ...fields });

export const messageOf = async (agent, { id }) => (await agent.messages()).find((message) => message.id === id);

export const test = mergeTests(withProject, withFleet).extend({
  addMachine: ({ roam, fleet, project: _ }, use) =>
    use((name: string, how?, settings?: string) =>
      fleet.add(name, how, shareGitSettings(roam, fleet.create(settings))),
    ),
  server: async ({ addMachine }, use) => use(await addMachine('server')),
});
