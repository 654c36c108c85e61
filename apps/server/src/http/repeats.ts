/** Longer than a browser holds on to a request. */
const KEEP_MS = 5 * 60_000;
const MAX_KEPT = 1000;

const KEY = /^[\w-]{16,100}$/;

/** A browser sends a request again by itself when its connection dies unanswered, as at a change of network. */
export class Repeats {
  private readonly results = new Map<string, Promise<unknown>>();

  /** A request that bears the key of an earlier one gets that one's result. `scope` says whose it is, and for what. */
  once<Result>(key: unknown, scope: string, call: () => Promise<Result>): Promise<Result> {
    if (typeof key !== 'string' || !KEY.test(key)) return call();
    const name = `${key} ${scope}`;
    const known = this.results.get(name) as Promise<Result> | undefined;
    if (known) return known;
    const result = call();
    const [oldest = ''] = this.results.keys();
    if (this.results.set(name, result).size > MAX_KEPT) this.results.delete(oldest);
    setTimeout(() => this.results.delete(name), KEEP_MS);
    return result;
  }
}
