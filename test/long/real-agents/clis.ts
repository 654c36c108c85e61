// What the suite needs to know about each real CLI. The tests themselves are the same for all of them.

import { claude } from './set-ups/claude.ts';
import { codex } from './set-ups/codex.ts';
import { copilot } from './set-ups/copilot.ts';
import { gemini } from './set-ups/gemini.ts';
import { opencode } from './set-ups/opencode.ts';
import { pi } from './set-ups/pi.ts';
import type { SetUp } from './set-ups/set-up.ts';

export const CLIS: Record<string, SetUp> = { claude, codex, copilot, gemini, opencode, pi };
