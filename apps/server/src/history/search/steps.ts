/** Work that pauses now and then, by yielding undefined, so that other searches get a turn on the thread. */
export type Steps<Result> = Generator<undefined, Result>;

/** Like `Steps`, but it also yields results. */
export type Finding<Found> = Generator<Found | undefined, void>;
