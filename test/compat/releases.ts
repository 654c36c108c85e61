// The released versions of roam, each built from its own commit with its own lockfile.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { CHECKOUT } from '../support/roam.ts';

/** Add a line at each release. Every test in this folder then runs against that release too. */
const COMMITS = {
  '0.1.0': '2fe45d928666e4ecc6788f51fa9ee096c667d845',
};

const CACHE = join(CHECKOUT, '.releases');

/** This is long enough to compile SQLite, if pnpm's store does not have it yet. */
const BUILD_TIMEOUT_MS = 1_200_000;

/** The `roam` command of this checkout. */
export const CURRENT_PROGRAM = [process.execPath, join(CHECKOUT, 'dist/roam.js')];

export class Release {
  readonly version: string;
  readonly folder: string;
  /** The release's `roam` command. */
  readonly program: string[];
  private readonly commit: string;

  constructor(version: string, commit: string) {
    this.version = version;
    this.commit = commit;
    // Native modules are built for one Node ABI.
    this.folder = join(CACHE, `${version}-${commit.slice(0, 7)}-abi${process.versions.modules}`);
    this.program = [process.execPath, join(this.folder, 'dist/roam.js')];
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  /** Imports one of the release's source files. */
  import(path: string) {
    return import(join(this.folder, path));
  }

  /** Builds in a temporary folder and then renames it, so that an interrupted build is never taken for a finished one. */
  build(): void {
    if (existsSync(this.folder)) return;
    if (spawnSync('git', ['cat-file', '-e', this.commit], { cwd: CHECKOUT }).status !== 0) {
      throw new Error(
        `These tests build roam ${this.version} from commit ${this.commit}, which this checkout does not have. ` +
          'In a shallow clone, run `git fetch --unshallow`. Outside git, use a clone.',
      );
    }
    mkdirSync(CACHE, { recursive: true });
    const staging = mkdtempSync(join(CACHE, 'building-'));
    try {
      execFileSync('git', ['archive', '--output', join(staging, 'source.tar'), this.commit], { cwd: CHECKOUT });
      execFileSync('tar', ['-xf', 'source.tar'], { cwd: staging });
      execFileSync(process.execPath, ['scripts/setup.js'], { cwd: staging, stdio: 'pipe' });
      renameSync(staging, this.folder);
    } catch (error) {
      // Another worker may have built it first.
      if (!existsSync(this.folder)) throw error;
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }
}

/** Declares a group of tests for each release, which is built before they run. */
export function forEachRelease(declareTests: (release: Release) => void): void {
  for (const [version, commit] of Object.entries(COMMITS)) {
    const release = new Release(version, commit);
    test.describe(version, () => {
      test.beforeAll(() => {
        test.setTimeout(BUILD_TIMEOUT_MS);
        release.build();
      });
      declareTests(release);
    });
  }
}
