// For the dashboards' tests of machines: `roam` is a hub with a project, and `laptop` has joined it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeTests } from '@playwright/test';
import { test as withFleet } from './machines.ts';
import { test as withProject } from './project.ts';

export const test = mergeTests(withFleet, withProject).extend({
  /** The laptop before it has joined. */
  async stranger({ roam, fleet, project: _ }, use) {
    const machine = fleet.create();
    machine.env.GIT_CONFIG_NOSYSTEM = '1';
    machine.write('.gitconfig', readFileSync(join(roam.folder, '.gitconfig')));
    await use(machine);
  },
  laptop: async ({ fleet, stranger }, use) => use(await fleet.add('laptop', 'join', stranger)),
});
