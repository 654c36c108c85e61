import { hasDescriptorsFor, isOutOfDescriptors, outOfDescriptorsError } from '@roam/home/descriptors';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { KIB, MIB } from '@roam/protocol/limits';
import type { FastifyBaseLogger, FastifyError } from 'fastify';

/** Gives any failure a cause and a remedy. One that nobody expected is also logged. */
export function explain(error: unknown, log: FastifyBaseLogger, bodyLimit = 0): RoamError {
  if (error instanceof RoamError) return error;

  const { validation, statusCode = 500 } = error as FastifyError;
  if (validation) {
    const faults = validation.map(
      ({ instancePath, message }) => `${instancePath.slice(1).replaceAll('/', '.') || 'request'}: ${message}`,
    );
    return new RoamError('bad-request', `${faults.join('; ')}.`, 'Correct that and try again.');
  }
  if (statusCode === 413) {
    const limit = bodyLimit < MIB ? `${bodyLimit / KIB} KiB` : `${bodyLimit / MIB} MiB`;
    return new RoamError('too-large', `The request is too large: the limit is ${limit}.`, 'Send it in smaller parts.');
  }
  if (statusCode < 500)
    return new RoamError('bad-request', `${messageOf(error)}.`, 'Send JSON, as the OpenAPI document describes.');

  // SQLite, execa and worker threads report a lack of descriptors in words of their own.
  if (isOutOfDescriptors(error) || !hasDescriptorsFor('localClient')) return outOfDescriptorsError();
  if (['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(`${codeOf(error)}`))
    return new RoamError(
      'disk-full',
      'The disk is full, so that was not done.',
      'Make room, as with `roam prune` or `roam rm`, and try again.',
    );

  log.error({ err: error }, 'unexpected failure');
  return new RoamError(
    'internal',
    `The server failed: ${messageOf(error)}.`,
    'The details are in server.log, in ROAM_HOME.',
  );
}
