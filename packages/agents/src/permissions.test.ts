import { PERMISSION_MODES } from '@roam/protocol/states';
import { expect, test } from 'vitest';
import { modeForChild, modeOfAgent, modeOfCommand } from './permissions.ts';
import { allProfiles, resolveProfile } from './profiles.ts';

const builtIn = allProfiles({});
const claude = resolveProfile('claude');

test("each built-in profile's own flags are read back as their mode", () => {
  for (const profile of builtIn)
    for (const [mode, args] of Object.entries(profile.permission_args))
      expect(modeOfCommand(profile, [profile.name, ...args]), args.join(' ')).toBe(mode);
});

test('a child always gets a mode, and never a looser one than its parent', () => {
  for (const parent of builtIn)
    for (const child of builtIn)
      for (const [rank, mode] of PERMISSION_MODES.entries()) {
        const choose = (asked) => modeForChild({ profile: parent.name, mode }, child, asked);
        expect(PERMISSION_MODES.slice(0, rank + 1)).toContain(choose(undefined));
        for (const looser of PERMISSION_MODES.slice(rank + 1)) expect(() => choose(looser)).toThrow('looser than');
      }
});

test('where the launch and the hooks disagree, the stricter counts', () => {
  expect(modeOfAgent(claude, ['claude', '--dangerously-skip-permissions'], 'plan')).toBe('plan');
  expect(modeOfAgent(claude, ['claude', '--permission-mode=manual'], 'bypassPermissions')).toBe('ask');
  expect(modeOfAgent(claude, ['claude'], undefined)).toBe('ask');
});

test("npx's -y is not Gemini's", () => {
  expect(modeOfCommand(claude, ['npx', '-y', 'gemini'])).toBeUndefined();
  expect(modeOfCommand(claude, ['npx', '-y', 'gemini', '-y'])).toBe('bypass');
});

test.each([
  ['/usr/bin/npx', '-y', 'codex'],
  ['codex', '-c', 'instructions=use apt -y always'],
  ['codex', '-s', 'danger-full-access', '-a', 'untrusted'],
])('a parent is not taken for looser than it is: %s %s %s', (...command) => {
  expect(modeOfAgent(resolveProfile('codex'), command, undefined)).toBe('ask');
});
