import { expect as base } from '@playwright/test';

/** Playwright would wait up to a second between two polls, and tests would spend most of their time asleep. */
const POLL_INTERVALS_MS = [10, 20, 40, 80];

const poll = (read, options?) => base.poll(read, { intervals: POLL_INTERVALS_MS, ...options });

export const expect: typeof base = new Proxy(base, { get: (target, key) => (key === 'poll' ? poll : target[key]) });
