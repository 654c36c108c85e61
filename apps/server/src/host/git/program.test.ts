import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runProgram } from './program.ts';

test('a git that cannot be started fails with the code git-failed', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'roam-program-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'git'), '#!/bin/sh\n', { mode: 0o644 });

  await expect(runProgram('git', ['status'], { env: { PATH: folder } })).rejects.toMatchObject({
    code: 'git-failed',
    message: '"git" could not be started (EACCES).',
  });
});
