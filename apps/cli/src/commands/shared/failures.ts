import { RoamError } from '@roam/protocol/errors';

/** What went wrong for one of several sessions. */
export interface Failure {
  name: string;
  error: RoamError;
}

const causeOf = ({ name, error: { message } }: Failure) =>
  message.includes(`"${name}"`) ? message : `"${name}": ${message}`;

/** Makes one error of several, so that a script has one error to read. It takes the code of the first. */
export function combineFailures([first, ...others]: Failure[]): RoamError | undefined {
  if (!first) return undefined;
  const { code, remedy, details } = first.error;
  if (others.length === 0) return new RoamError(code, causeOf(first), remedy, details);
  const all = [first, ...others];
  return new RoamError(
    code,
    `The command failed for ${all.length} sessions:`,
    [...new Set(all.map(({ error }) => error.remedy))].join(' '),
    all.flatMap((failure) => [causeOf(failure), ...(failure.error.details ?? []).map((line) => `  ${line}`)]),
  );
}
