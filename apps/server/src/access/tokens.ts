import { type JWTPayload, jwtVerify, SignJWT } from 'jose';
import type { Database } from '../platform/database/database.ts';

const ALGORITHM = 'HS256';

/**
 * Signs and verifies JWTs of one kind. The kind is the token's audience, so a guest's token is never accepted as a
 * device's.
 */
export function createTokenSigner<Claims extends JWTPayload>(database: Database, kind: 'device' | 'guest' | 'machine') {
  const key = database.prepare('SELECT key FROM signing_key').pluck().get() as Buffer;
  const audience = `roam:${kind}`;
  return {
    sign: (claims: Claims) =>
      new SignJWT(claims).setAudience(audience).setIssuedAt().setProtectedHeader({ alg: ALGORITHM }).sign(key),
    verify: (token: string): Promise<Claims | undefined> =>
      jwtVerify<Claims>(token, key, { algorithms: [ALGORITHM], audience }).then(
        ({ payload }) => payload,
        () => undefined,
      ),
  };
}

export type Tokens<Claims extends JWTPayload> = ReturnType<typeof createTokenSigner<Claims>>;
