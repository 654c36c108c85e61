import fc from 'fast-check';

/** Random choices that the same seed repeats. */
export class Random {
  private readonly values: Iterator<number>;

  constructor(seed: number) {
    const [stream] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed, numRuns: 1 });
    this.values = stream[Symbol.iterator]();
  }

  /** A whole number from 0 to `max`. */
  upTo(max: number): number {
    return this.values.next().value % (max + 1);
  }

  pick<Item>(items: Item[]): Item | undefined {
    return items[this.upTo(Math.max(items.length - 1, 0))];
  }

  weighted<Item>(choices: [weight: number, item: Item][]): Item {
    return this.pick(choices.flatMap(([weight, item]) => Array(weight).fill(item)));
  }
}
