import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readConfig } from './config.ts';
import { findHome } from './home.ts';

const home = findHome({ ROAM_HOME: mkdtempSync(join(tmpdir(), 'roam-config-')) });
afterAll(() => rmSync(home.root, { recursive: true }));

function errorFor(toml: string) {
  writeFileSync(home.config, toml);
  try {
    readConfig(home);
  } catch (error) {
    return error;
  }
}

test.each([
  ['setting', 'max_workign = 3', 'max_working'],
  ['section', '[team]\nmax_depth = 1', 'teams'],
  ['setting in a section', '[teams]\nmax_member = 3', 'max_members'],
  ['setting of a repository', '[repos.shop]\nsetpu = "npm ci"', 'setup'],
  ['key in a table of a profile', '[agents.claude.input]\npromt = ">"', 'prompt'],
  ['choice', '[webhook]\nurl = "https://example.com"\nformat = "nfty"', 'ntfy'],
  ['choice in a list', 'allow_tools = ["proc-run"]', 'proc_run'],
])('a mistyped %s gets a suggestion', (_, toml, suggestion) => {
  expect(errorFor(toml).remedy).toContain(`Did you mean "${suggestion}"?`);
});

test('an unknown setting is named with its section', () => {
  expect(errorFor('[teams]\nmax_member = 3').message).toContain('"teams.max_member" is not a setting');
});

test("an unknown setting with no near match gets the list of its section's settings", () => {
  expect(errorFor('[prune]\ncolour = 1').remedy).toBe(
    'The settings in [prune] are older_than, max_size_mb, archived_older_than.',
  );
});
