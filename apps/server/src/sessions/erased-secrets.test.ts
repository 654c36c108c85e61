import { expect, test } from 'vitest';
import { eraseSecrets, refillSecrets } from './erased-secrets.ts';

test.for(['ANTHROPIC_API_KEY', 'GH_TOKEN', 'AWS_SECRET_ACCESS_KEY', 'PGPASSWORD', 'BW_SESSION', 'npm_config__auth'])(
  '%s is erased',
  (name) => expect(eraseSecrets({ [name]: 'hunter2' })).toEqual({ ROAM_ERASED_VARIABLES: name }),
);

test('a URL is erased only if it has a password', () => {
  const env = { DATABASE_URL: 'postgres://me:hunter2@db/app', ACME_BASE_URL: 'http://localhost:8080/v1' };
  expect(eraseSecrets(env)).toEqual({ ACME_BASE_URL: env.ACME_BASE_URL, ROAM_ERASED_VARIABLES: 'DATABASE_URL' });
});

test('places and settings stay, although their names look like secrets', () => {
  const env = {
    ...{ SSH_AUTH_SOCK: '/tmp/agent', PI_CODING_AGENT_SESSION_DIR: '/data', GIT_AUTHOR_NAME: 'Sam' },
    ...{ MAX_THINKING_TOKENS: '8000', PATH: '/bin', PWD: '/app' },
  };
  expect(eraseSecrets(env)).toEqual(env);
});

test('a key for another server is not taken', () => {
  const erased = eraseSecrets({ ACME_BASE_URL: 'https://proxy.example.com', ACME_API_KEY: 'for-the-proxy' });
  expect(refillSecrets(erased, { ACME_API_KEY: 'for-acme' })).toEqual({ env: erased, missing: ['ACME_API_KEY'] });
});

test('a secret that is missing can be given at the next unarchiving', () => {
  const { env } = refillSecrets(eraseSecrets({ GH_TOKEN: 'old-token' }), {});
  expect(refillSecrets(eraseSecrets(env), { GH_TOKEN: 'new-token' })).toEqual({
    env: { GH_TOKEN: 'new-token' },
    missing: [],
  });
});
