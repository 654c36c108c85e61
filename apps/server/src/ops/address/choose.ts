import { isIP } from 'node:net';
import type { Address } from '@roam/home/config';
import type { AddressRecord } from '../../platform/database/records/address.ts';

const DEFAULT_HOST = '127.0.0.1';
const DEFAULT_PORT = 7626;

export interface AddressPlan {
  host: string;
  /** The ports to try, in order. 0 means any free port. */
  ports: number[];
  publicUrl: string | undefined;
  remember(boundPort: number): AddressRecord;
}

/**
 * Chooses the address to listen on. Flags and environment variables win over config.toml, which wins over the last
 * address used. A value from config.toml is not remembered, so that deleting a line such as `host = "0.0.0.0"` undoes
 * it.
 */
export function planAddress(requested: Address, file: Address, last: AddressRecord): AddressPlan {
  const port = requested.port ?? file.port ?? (last.anyPort ? 0 : last.port) ?? DEFAULT_PORT;
  const valueToRemember = <Key extends 'host' | 'publicUrl'>(key: Key) =>
    requested[key] ?? (file[key] === undefined ? last[key] : undefined);
  const isPortFromFile = requested.port === undefined && Boolean(file.port);
  return {
    host: requested.host ?? file.host ?? last.host ?? DEFAULT_HOST,
    ports: port === 0 && last.port ? [last.port, 0] : [port],
    publicUrl: (requested.publicUrl ?? file.publicUrl ?? last.publicUrl) || undefined,
    remember: (boundPort) => ({
      host: valueToRemember('host'),
      port: isPortFromFile ? undefined : boundPort,
      anyPort: port === 0,
      publicUrl: valueToRemember('publicUrl'),
    }),
  };
}

/**
 * Returns the base URL for links. If the server listens on all interfaces, it uses the first address that other
 * machines can reach.
 */
export function baseUrl(host: string, port: number, publicUrl: string | undefined, ownAddresses: string[]): string {
  if (publicUrl) return publicUrl;
  const name = host === '0.0.0.0' || host === '::' ? (ownAddresses[0] ?? DEFAULT_HOST) : host;
  return `http://${isIP(name) === 6 ? `[${name}]` : name}:${port}`;
}
