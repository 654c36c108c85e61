/** Every error code, with the HTTP status that carries it. */
export const ERROR_STATUS = {
  'bad-request': 400,
  'bad-frame': 400,
  'bad-config': 400,
  'missing-folder': 400,
  'missing-program': 400,
  'unsupported-version': 400,
  unauthorized: 401,
  'bad-pairing-code': 401,
  'bad-link': 401,
  'bad-host': 403,
  'bad-origin': 403,
  refused: 403,
  'not-found': 404,
  'unknown-session': 404,
  'unknown-device': 404,
  'unknown-share': 404,
  'unknown-proposal': 404,
  'unknown-agent': 404,
  'unknown-message': 404,
  'unknown-process': 404,
  'unknown-ticket': 404,
  'unknown-ask': 404,
  'unknown-repo': 404,
  'unknown-ref': 404,
  'unknown-trash': 404,
  'unknown-turn': 404,
  'unknown-machine': 404,
  'ambiguous-id': 409,
  'name-taken': 409,
  'session-alive': 409,
  'session-ended': 409,
  'conversation-open': 409,
  'no-dialog': 409,
  'already-typed': 409,
  'already-decided': 409,
  unconfirmed: 409,
  'already-done': 409,
  'maybe-done': 409,
  expired: 409,
  'already-running': 409,
  'port-in-use': 409,
  'no-worktree': 409,
  'no-checkpoint': 409,
  'unsaved-work': 409,
  'not-ready': 409,
  'needs-confirmation': 409,
  conflicts: 409,
  'needs-credentials': 409,
  'git-failed': 409,
  'github-failed': 409,
  'turn-failed': 409,
  'ssh-failed': 409,
  'move-failed': 409,
  // The session is on its way to another machine, so the request was not done.
  moving: 409,
  // A machine runs a version of roam that does not have the feature.
  'machine-lacks': 409,
  'timed-out': 408,
  'too-large': 413,
  'rate-limited': 429,
  'limit-reached': 429,
  'input-refused': 429,
  internal: 500,
  // A program did not start. If the server returns this, it has already stored the session or the message, so do not resend.
  'launch-failed': 500,
  // A machine sent its hub something that the API does not allow.
  'bad-answer': 502,
  unreachable: 503,
  // The hub answered, but one of its machines did not.
  'machine-unreachable': 503,
  stopping: 503,
  'disk-full': 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export interface ErrorBody {
  code: ErrorCode;
  /** The cause. */
  message: string;
  details?: string[];
  remedy: string;
  /** What the web app shows instead, where the cause or the remedy names a command, a flag or a field. */
  web?: { message?: string; remedy?: string };
}

/** A text for every client, or one for the CLI and one for the web app, which has buttons in place of commands. */
export type Wording = string | { cli: string; web: string | undefined };

const cliText = (wording: Wording) => (typeof wording === 'string' ? wording : wording.cli);
const webText = (wording: Wording) => (typeof wording === 'string' ? undefined : wording.web);

/** An expected failure, with a cause and a remedy that the user can act on. */
export class RoamError extends Error {
  readonly code: ErrorCode;
  readonly remedy: string;
  /** Extra lines to show under the cause, such as a list of files. */
  readonly details: string[] | undefined;
  readonly web: ErrorBody['web'];

  constructor(code: ErrorCode, cause: Wording, remedy: Wording, details?: string[]) {
    super(cliText(cause));
    this.code = code;
    this.remedy = cliText(remedy);
    const web = { message: webText(cause), remedy: webText(remedy) };
    this.web = (web.message ?? web.remedy) === undefined ? undefined : web;
    this.details = details?.length ? details : undefined;
  }

  static from({ code, message, remedy, details, web }: ErrorBody): RoamError {
    return new RoamError(code, { cli: message, web: web?.message }, { cli: remedy, web: web?.remedy }, details);
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, details: this.details, remedy: this.remedy, web: this.web };
  }
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether the server, or the machine behind a hub, cannot be reached now, so that a reader should wait and go on. */
export const isOutage = (error: unknown) =>
  errorCode(error) === 'unreachable' || errorCode(error) === 'machine-unreachable';

/** The code of a system error (`ENOENT`) or of a `RoamError`. */
export function errorCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
