import { PERMISSION_MODES } from '@roam/protocol/states';
import { expect, test } from 'vitest';
import { detectCommandMode, modeForChild, modeOfAgent } from './permissions.ts';
import { allProfiles, resolveProfile } from './profiles.ts';

const builtIn = allProfiles({});
const claude = resolveProfile('claude');

test("each built-in profile's own flags are read back as their mode", () => {
  for (const profile of builtIn)
    for (const [mode, args] of Object.entries(profile.permission_args))
      expect(detectCommandMode(profile, [profile.name, ...args]), args.join(' ')).toBe(mode);
});

test('a child always gets a mode, and never a looser one than its parent', () => {
  for (const parent of builtIn)
    for (const child of builtIn)
      for (const [rank, mode] of PERMISSION_MODES.entries()) {
        const choose = (asked) => modeForChild({ profile: parent.name, mode }, child, { permissionMode: asked });
        expect(PERMISSION_MODES.slice(0, rank + 1)).toContain(choose(undefined));
        for (const looser of PERMISSION_MODES.slice(rank + 1)) expect(() => choose(looser)).toThrow('looser than');
      }
});

test('if the command line and the hooks disagree, the stricter mode counts', () => {
  expect(modeOfAgent(claude, ['claude', '--dangerously-skip-permissions'], 'plan')).toBe('plan');
  expect(modeOfAgent(claude, ['claude', '--permission-mode=manual'], 'bypassPermissions')).toBe('ask');
  expect(modeOfAgent(claude, ['claude'], undefined)).toBe('ask');
});

test("the -y of npx is not mistaken for Gemini's -y", () => {
  expect(detectCommandMode(claude, ['npx', '-y', 'gemini'])).toBeUndefined();
  expect(detectCommandMode(claude, ['npx', '-y', 'gemini', '-y'])).toBe('bypass');
});

test.each([
  ['/usr/bin/npx', '-y', 'codex'],
  ['codex', '-c', 'instructions=use apt -y always'],
  ['codex', '-s', 'danger-full-access', '-a', 'untrusted'],
])("an ambiguous argument does not loosen a running agent's mode: %s %s %s", (...command) => {
  expect(modeOfAgent(resolveProfile('codex'), command, undefined)).toBe('ask');
});

test.each(['x=--yolo', 'danger-full-access'])('an agent cannot loosen its child with a model named %s', (value) => {
  const parent = { profile: 'codex', mode: 'plan' };
  for (const field of ['model', 'subagent'])
    expect(() => modeForChild(parent, resolveProfile('codex'), { [field]: value })).toThrow('permission flag');
});

test.each([
  ['npx', '-y', '@earendil-works/pi-coding-agent@latest'],
  ['npx', '@opencode/cli'],
  ['sh', '-c', 'cd src && exec pi'],
])('a wrapped CLI that does not ask counts as the loosest mode: %s %s', (...command) => {
  const child = resolveProfile('wrapped', { command });
  expect(() => modeForChild({ profile: 'claude', mode: 'ask' }, child, {})).toThrow('"bypass"');
});
