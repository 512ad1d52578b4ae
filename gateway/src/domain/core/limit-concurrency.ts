import fastq from 'fastq';

type Lanes = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs no more than so many pieces of work at once, in the order that they came. */
export function limitConcurrency(count: number): Lanes {
  const queue = fastq.promise(async (work: () => Promise<unknown>) => work(), count);
  return <Result>(work: () => Promise<Result>) => queue.push(work) as Promise<Result>;
}
