// The Docker image and the GitHub workflow list the agent CLIs by hand. These tests keep those lists complete.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ADAPTERS } from '../../../packages/agents/src/adapters/find-adapter.ts';
import { CHECKOUT } from '../../support/roam.ts';

const read = (path: string) => readFileSync(join(CHECKOUT, path), 'utf8');
const listIn = (path: string, pattern: RegExp) => pattern.exec(read(path))[1].split(/,? /).sort();

test('the image installs the package of every agent that the conformance suite tests', () => {
  const { dependencies } = JSON.parse(read('test/long/real-agents/clis/package.json'));
  const packages = Object.keys(dependencies).sort();
  expect(listIn('Dockerfile', /^ARG AGENTS="(.*)"/m)).toEqual(packages);
  expect(packages.filter((name) => !read('docs/deploy.md').includes(`\`${name}\``))).toEqual([]);
});

test('the workflow tests every agent each night, and starts every agent in the image', () => {
  const names = [...ADAPTERS.keys()].sort();
  expect(listIn('.github/workflows/ci.yml', /cli: \[(.*)\]/)).toEqual(names);
  expect(listIn('.github/workflows/ci.yml', /for cli in (.*?);/)).toEqual(names);
});

test("Compose's seccomp profile leaves Codex's sandbox the system calls that it needs", () => {
  const [, path] = /seccomp=(.*)/.exec(read('deploy/docker/codex.yml'));
  const { defaultAction, syscalls } = JSON.parse(read(path));
  const refused = syscalls.flatMap(({ names }) => names);
  expect(defaultAction).toBe('SCMP_ACT_ALLOW');
  expect(['clone', 'unshare', 'mount', 'umount2', 'pivot_root'].filter((name) => refused.includes(name))).toEqual([]);
});

test("by default, Compose keeps Docker's own seccomp and AppArmor profiles", () => {
  expect(read('docker-compose.yml')).not.toMatch(/seccomp|apparmor/);
});
