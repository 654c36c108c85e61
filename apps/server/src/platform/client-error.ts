import { hasDescriptorsFor, isOutOfDescriptors, outOfDescriptorsError } from '@roam/home/platform/file-descriptors';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { KIB, MIB } from '@roam/protocol/limits';
import type { FastifyError } from 'fastify';
import { invalidFieldsError } from './invalid-fields.ts';
import type { Logger } from './log.ts';

/** Turns any failure into an error with a cause and a remedy, to send to a client. An unexpected failure is also logged. */
export function toClientError(error: unknown, log: Logger, bodyLimit = 0): RoamError {
  if (error instanceof RoamError) return error;
  const { validation, statusCode = 500 } = error as FastifyError;
  if (validation) return invalidFieldsError(validation);
  if (statusCode === 413) {
    const limit = bodyLimit < MIB ? `${bodyLimit / KIB} KiB` : `${bodyLimit / MIB} MiB`;
    return new RoamError('too-large', `The request is too large: the limit is ${limit}.`, 'Send it in smaller parts.');
  }
  if (statusCode < 500)
    return new RoamError('bad-request', `${errorMessage(error)}.`, 'Send JSON, as the OpenAPI document describes.');
  // SQLite, execa and worker threads do not report a lack of file descriptors as EMFILE, so count the descriptors too.
  if (isOutOfDescriptors(error) || !hasDescriptorsFor('localClient')) return outOfDescriptorsError();
  if (['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(`${errorCode(error)}`))
    return new RoamError('disk-full', 'The disk is full, so that was not done.', {
      cli: 'Free some space, for example with `roam prune` or `roam rm`, and try again.',
      web: 'Free some space, for example by removing sessions or emptying the trash, and try again.',
    });
  log.error({ err: error }, 'unexpected failure');
  return new RoamError(
    'internal',
    `The server failed: ${errorMessage(error)}.`,
    'The details are in server.log, in ROAM_HOME.',
  );
}
