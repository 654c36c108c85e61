import { isIP } from 'node:net';
import type { Address } from '@roam/home/config';
import type { AddressRecord } from '../../platform/database/records/address.ts';

const DEFAULT_HOST = '127.0.0.1';
const DEFAULT_PORT = 7626;

export interface Plan {
  host: string;
  /** To try in order; 0 is any free one. */
  ports: number[];
  publicUrl: string | undefined;
  remember(boundPort: number): AddressRecord;
}

/**
 * Flags and variables beat the file, and the file beats what was used last. What came from the file is not
 * remembered, so that deleting a line such as `host = "0.0.0.0"` undoes it.
 */
export function planAddress(chosen: Address, file: Address, last: AddressRecord): Plan {
  const port = chosen.port ?? file.port ?? (last.anyPort ? 0 : last.port) ?? DEFAULT_PORT;
  const kept = <Key extends 'host' | 'publicUrl'>(key: Key) =>
    chosen[key] ?? (file[key] === undefined ? last[key] : undefined);
  const isPortFromFile = chosen.port === undefined && Boolean(file.port);
  return {
    host: chosen.host ?? file.host ?? last.host ?? DEFAULT_HOST,
    ports: port === 0 && last.port ? [last.port, 0] : [port],
    publicUrl: (chosen.publicUrl ?? file.publicUrl ?? last.publicUrl) || undefined,
    remember: (boundPort) => ({
      host: kept('host'),
      port: isPortFromFile ? undefined : boundPort,
      anyPort: port === 0,
      publicUrl: kept('publicUrl'),
    }),
  };
}

/** The base of every link. Bound to all interfaces, it is the first address that another machine could use. */
export function baseUrl(host: string, port: number, publicUrl: string | undefined, ownAddresses: string[]): string {
  if (publicUrl) return publicUrl;
  const name = host === '0.0.0.0' || host === '::' ? (ownAddresses[0] ?? DEFAULT_HOST) : host;
  return `http://${isIP(name) === 6 ? `[${name}]` : name}:${port}`;
}
