// The texts are from each CLI's own package.

import { describe, expect, test } from 'vitest';
import { detect, hookFrom, status } from '../../../../test/support/agent-evidence.ts';
import { ADAPTERS } from './find-adapter.ts';

const TEXTS = {
  claude: {
    account: [
      "You've hit your 5-hour limit · resets 8:27am (UTC)",
      "You've hit your weekly limit · resets Jan 3, 2027, 5:47pm (UTC)",
      "You've hit your org's monthly spend limit · ask your admin to raise it",
      'You’ve hit your session limit',
      "You're out of extra usage",
      "You're out of usage credits",
      'Your org is out of usage · add funds to continue',
      "Your seat type doesn't include usage credits",
      'Your usage allocation has been disabled by your admin',
      "Your group's usage limit is set to $0",
      'Credit balance is too low',
    ],
    model: [
      "You've hit your Opus limit · resets 8:27am (UTC)",
      "You've reached your Fable limit for this week. Switch models?",
      'Opus 5 requires usage credits.',
      "You're out of usage credits. /model to switch models.",
      "You've hit your fast limit",
    ],
    passing: [
      'API Error: Server is temporarily limiting requests (not your usage limit) · Slow down',
      'API Error: Request rejected (429) · Slow down',
      'API Error: 529 Overloaded. This is a server-side issue, usually temporary — try again in a moment.',
      'Opus is experiencing high load, please use /model to switch to Sonnet',
    ],
  },
  codex: {
    account: [
      'You’ve hit your usage limit. Upgrade to Pro, or try again at 7:29 AM.',
      'You’ve hit your usage limit. Try again later.',
      'Quota exceeded. Check your plan and billing details.',
      'To use Codex with your ChatGPT plan, upgrade to Plus',
      'Your workspace is out of credits. Add credits to continue.',
      'You hit your spend cap set in your workspace. Increase your spend cap to continue.',
      "You've reached your workspace credit limit",
      'Your included usage is exhausted. Choose an option below to continue.',
    ],
    model: ['You’ve hit your usage limit for GPT-Spark. Switch to another model now, or try again at 7:29 AM.'],
    passing: [
      'exceeded retry limit, last status: 429 Too Many Requests',
      'rate limit exceeded: Slow down',
      'Selected model is at capacity. Please try a different model.',
      'We’re currently experiencing high demand, which may cause temporary errors.',
    ],
  },
  copilot: {
    account: [
      "You've reached your weekly rate limit. Please wait for your limit to reset",
      "You've hit your session rate limit.",
      "You've run out of your included AI credits for the month.",
      "You've reached your additional usage limit for your plan.",
      'No remaining quota for premium requests',
    ],
    model: [
      "You've hit the rate limit for this model. Please switch models or wait for your limit to reset",
      "You've reached the spending limit for this session. Start a new session to continue.",
    ],
    passing: ['Failed to get response from the AI model; retried 5 times Last error: 429 Slow down'],
  },
  gemini: {
    account: ['Your project has exceeded its monthly spending cap.'],
    model: [
      'Usage limit reached for gemini-2.5-flash.\nAccess resets at 8:25 AM UTC.',
      'Usage limit reached for all Pro models.',
      'You have exhausted your daily quota on this model.',
    ],
    passing: [
      'Rate limit reached. Cooling down... Retrying in 4s (Attempt 2/10)',
      'We are currently experiencing high demand for gemini-2.5-flash.',
    ],
  },
  // These two work with many providers, so no limit holds all of their models.
  opencode: {
    account: [],
    model: [
      'You exceeded your current quota',
      'OpenCode Go weekly usage limit reached. Switch to a free model',
      'Free usage limit reached. Connect a provider or subscribe to OpenCode Go to keep going, or switch models.',
      "You've reached the spend limit for this model. Switch models to keep going.",
      'ChatGPT usage limit reached. Check ChatGPT Settings → Usage for details.',
    ],
    passing: ['Rate limit reached', 'Overloaded'],
  },
  pi: {
    account: [],
    model: [
      'You have hit your ChatGPT usage limit (plus plan). Try again in ~120 min.',
      '429: {"message":"You exceeded your current quota","type":"insufficient_quota"}',
      '429 Monthly Google AI Ultra allowance reached (resets in 2d 3h).',
    ],
    passing: [
      'Retry failed after 1 attempts: 429: {"message":"Rate limit reached","code":"rate_limit_exceeded"}',
      'You have hit your ChatGPT usage limit.',
    ],
  },
};

function classify(cli, text) {
  // OpenCode's status reports have no error text, so roam's plugin sends it.
  const failure =
    cli === 'opencode'
      ? [hookFrom(cli)('StopFailure', { last_assistant_message: text }), status('idle')]
      : [status('error', text)];
  const { usageLimit, limitedModel } = detect(cli, [status('working'), ...failure], ['Some output']);
  if (!usageLimit) return 'passing';
  return limitedModel === undefined ? 'account' : 'model';
}

describe.each([...ADAPTERS.keys()])('%s', (cli) => {
  const cases = Object.entries(TEXTS[cli]).flatMap(([kind, texts]) => texts.map((text) => [kind, text]));

  test.each(cases)('%s: %s', (kind, text) => {
    expect(classify(cli, text)).toBe(kind);
  });
});
