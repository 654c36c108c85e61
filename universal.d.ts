// The globals that Node and browsers share. Packages that run in both compile against these alone.

declare class TextEncoder {
  encode(text: string): Uint8Array<ArrayBuffer>;
}

declare class TextDecoder {
  constructor(encoding?: string, options?: { ignoreBOM?: boolean });
  decode(bytes: Uint8Array, options?: { stream: boolean }): string;
}

declare class AbortSignal {
  readonly aborted: boolean;
  readonly reason: unknown;
  throwIfAborted(): void;
  addEventListener(type: 'abort', listener: () => void, options?: { signal: AbortSignal }): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

declare class AbortController {
  readonly signal: AbortSignal;
  abort(reason?: unknown): void;
}

declare class URLSearchParams {
  constructor(entries: [string, string][]);
  toString(): string;
}

declare function setTimeout(callback: () => void, milliseconds: number): number;
declare function clearTimeout(timer: number | undefined): void;
declare function setInterval(callback: () => void, milliseconds: number): number;
declare function clearInterval(timer: number): void;
declare const crypto: { getRandomValues(bytes: Uint8Array): Uint8Array };
