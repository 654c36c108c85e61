// The permission modes that roam's plugins supply for pi and OpenCode.

import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { PermissionGate } from './opencode/permission-gate.ts';
import { decide } from './pi/permission-gate.ts';

const root = mkdtempSync(join(tmpdir(), 'roam-gates-'));
const cwd = join(root, 'project');
const settingsFolder = join(cwd, '.config/agent');
mkdirSync(cwd);
symlinkSync(root, join(cwd, 'link'));
afterAll(() => rmSync(root, { recursive: true }));

const EDITS = {
  pi: (mode, path) => decide({ mode, settingsFolder }, { toolName: 'edit', input: { path } }, { isBuiltIn: true, cwd }),
  OpenCode: (mode, path) =>
    new PermissionGate().decide(
      { mode, project: { cwd, settingsFolder } },
      { action: 'edit', resources: [path], effect: 'allow' },
    ),
};

describe.each(Object.entries(EDITS))('%s', (_, edit) => {
  test("a project's file is edited unasked only in `edits` and `bypass`", () => {
    const decisions = ['plan', 'ask', 'edits', 'bypass'].map((mode) => edit(mode, 'src/new.ts'));
    expect(decisions).toEqual([expect.stringMatching(/block|deny/), 'ask', 'allow', 'allow']);
  });

  test.each([
    '../outside.txt',
    'link/outside.txt',
    '~/.profile',
    '.git/config',
    '.gitconfig',
    '.husky/pre-commit',
    'sub/.pi/extensions/x.ts',
    'opencode.json',
    '.config/agent/plugins/x.js',
  ])('`edits` asks about %s', (path) => {
    expect(edit('edits', path)).toBe('ask');
  });
});
