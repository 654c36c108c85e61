import { RoamError } from '@roam/protocol/errors';
import { MAX_NAME_LENGTH } from '@roam/protocol/limits';
import type { OperationName, RequestOf, ResponseOf } from '@roam/protocol/operations';
import { API_PREFIX, FIRST_TRY_HEADER, IDEMPOTENCY_KEY_HEADER, JSON_LINES, OCTET_STREAM } from '@roam/protocol/sockets';
import { failIfTruncated, jsonLines, truncatedResponseError } from './streams.ts';
import { errorFromResponse, type RequestOptions, type Transport } from './transport.ts';

type Arguments<Name extends OperationName> =
  unknown extends RequestOf<Name> ? [request?: RequestOptions] : [request: RequestOf<Name, 'input'> & RequestOptions];

export type Api = <Name extends OperationName>(
  name: Name,
  ...request: Arguments<Name>
) => Promise<ResponseOf<Name, Uint8Array>>;

/**
 * Encodes an id or name for a URL path. "", ".", ".." and overlong names are rejected here, because a URL cannot carry
 * them and nothing can have such a name.
 */
function pathSegment(reference: string): string {
  if (!/^\.{0,2}$/.test(reference) && reference.length <= MAX_NAME_LENGTH) return encodeURIComponent(reference);
  throw new RoamError(
    'not-found',
    `Nothing has the id or name "${reference.slice(0, MAX_NAME_LENGTH)}".`,
    '`roam ls` lists the sessions.',
  );
}

const readText = (response: { text(): Promise<string> }) =>
  response.text().catch(() => Promise.reject(truncatedResponseError()));

/**
 * Returns a function that calls any API operation by name. This file imports only the operations' types, so that it
 * does not load their schemas.
 */
export function createApi(transport: Omit<Transport, 'openSocket'>): Api {
  return async (name, ...[request]) => {
    const {
      params,
      query = {},
      body,
      signal,
      mayTakeLong,
      idempotency,
    } = (request ?? {}) as { params?: Record<string, string>; query?: object; body?: object } & RequestOptions;
    const [method = '', template = ''] = name.split(' ');
    const path = template.replace(/:(\w+)/g, (_, key: string) => pathSegment(params?.[key] ?? ''));
    const search = new URLSearchParams(
      Object.entries(query).flatMap(([key, value]) =>
        [value ?? []].flat().map((each): [string, string] => [key, `${each}`]),
      ),
    ).toString();

    const token = transport.token();
    const bytes = body instanceof Uint8Array ? (body as Uint8Array<ArrayBuffer>) : undefined;
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': bytes ? OCTET_STREAM : 'application/json' }),
      ...(idempotency && { [IDEMPOTENCY_KEY_HEADER]: idempotency.key, [FIRST_TRY_HEADER]: `${idempotency.firstTry}` }),
    };
    const response = await transport.request({
      method,
      path: API_PREFIX + path + (search && `?${search}`),
      headers,
      body: bytes ?? (body && JSON.stringify(body)),
      signal,
      mayTakeLong,
    });
    if (response.missing) transport.onMissing?.(JSON.parse(decodeURIComponent(response.missing)));
    switch (response.status === 200 && response.contentType.split(';')[0]) {
      case 'application/json':
        return JSON.parse(await readText(response));
      case JSON_LINES:
        return jsonLines(failIfTruncated(response.stream));
      case 'text/plain':
      case 'application/x-asciicast':
        return failIfTruncated(response.stream);
      default:
        throw errorFromResponse(response.status, await readText(response));
    }
  };
}
