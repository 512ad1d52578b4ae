type Lanes = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs no more than so many pieces of work at once, in the order that they came. */
export function lanes(count: number): Lanes {
  const ends: Promise<unknown>[] = Array.from({ length: count }, () => Promise.resolve());
  return (work) => {
    const result = (ends.shift() ?? Promise.resolve()).then(work);
    ends.push(
      result.then(
        () => undefined,
        () => undefined,
      ),
    );
    return result;
  };
}
