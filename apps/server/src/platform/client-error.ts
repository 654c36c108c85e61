import { hasDescriptorsFor, isOutOfDescriptors, outOfDescriptorsError } from '@roam/home/platform/file-descriptors';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { KIB, MIB } from '@roam/protocol/limits';
import type { FastifyError } from 'fastify';
import type { Logger } from './log.ts';

/** Turns any failure into an error with a cause and a remedy, to send to a client. An unexpected failure is also logged. */
export function toClientError(error: unknown, log: Logger, bodyLimit = 0): RoamError {
  if (error instanceof RoamError) return error;
  const { validation, statusCode = 500 } = error as FastifyError;
  if (validation) {
    // Some schemas give their own cause and remedy, as two sentences. Those need no field name before them.
    const [, cause, remedy] = /^([A-Z].*?\.) ([A-Z].*\.)$/.exec(validation[0]?.message ?? '') ?? [];
    if (cause && remedy && validation.length === 1) return new RoamError('bad-request', cause, remedy);
    const issues = validation.map(
      ({ instancePath, message }) => `${instancePath.slice(1).replaceAll('/', '.') || 'request'}: ${message}`,
    );
    return new RoamError('bad-request', `${issues.join('; ')}.`, 'Correct that and try again.');
  }
  if (statusCode === 413) {
    const limit = bodyLimit < MIB ? `${bodyLimit / KIB} KiB` : `${bodyLimit / MIB} MiB`;
    return new RoamError('too-large', `The request is too large: the limit is ${limit}.`, 'Send it in smaller parts.');
  }
  if (statusCode < 500)
    return new RoamError('bad-request', `${errorMessage(error)}.`, 'Send JSON, as the OpenAPI document describes.');
  // SQLite, execa and worker threads do not report a lack of file descriptors as EMFILE, so count the descriptors too.
  if (isOutOfDescriptors(error) || !hasDescriptorsFor('localClient')) return outOfDescriptorsError();
  if (['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(`${errorCode(error)}`))
    return new RoamError(
      'disk-full',
      'The disk is full, so that was not done.',
      'Free some space, for example with `roam prune` or `roam rm`, and try again.',
    );
  log.error({ err: error }, 'unexpected failure');
  return new RoamError(
    'internal',
    `The server failed: ${errorMessage(error)}.`,
    'The details are in server.log, in ROAM_HOME.',
  );
}
