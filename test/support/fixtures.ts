import { test as base } from '@playwright/test';
import { findProgram } from '../../scripts/programs.ts';
import { expect } from './expect.ts';
import { Roam } from './roam.ts';

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
async function ownRoam({}, use) {
  const roam = new Roam();
  await use(roam);
  await roam.dispose();
}

/** `other` stands for a second machine. */
export const test = base.extend({ roam: ownRoam, other: ownRoam });
export { expect };

/** Skips the test on a machine without these programs, but never in CI. */
export function needs(...programs) {
  const missing = programs.filter((program) => !findProgram(program));
  if (process.env.CI) expect(missing).toEqual([]);
  test.skip(missing.length > 0, `needs ${missing.join(' and ')}`);
}
