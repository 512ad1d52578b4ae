export function percentile(values: number[], share: number): number {
  return [...values].sort((one, other) => one - other)[Math.ceil(share * values.length) - 1] ?? NaN;
}

function median(values: number[]): number {
  return percentile(values, 0.5);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs each measurement in turn, round after round, and gives their medians. The first rounds only warm up. */
export async function takeTurns<Name extends string>(
  rounds: number,
  measures: Record<Name, () => Promise<number>>,
  warmUps = 1,
): Promise<Record<Name, number>> {
  const runs = Object.entries<() => Promise<number>>(measures).map(([name, measure]) => ({
    name,
    measure,
    values: [] as number[],
  }));
  for (let round = 0; round < warmUps + rounds; round++)
    for (const { measure, values } of runs) values.push(await measure());
  return Object.fromEntries(runs.map(({ name, values }) => [name, median(values.slice(warmUps))])) as Record<
    Name,
    number
  >;
}

export interface Result {
  work: string;
  goal: string;
  measured: string;
  met: boolean;
}

export const ms = (value: number) => `${value.toFixed(value < 20 ? 1 : 0)} ms`;
export const times = (value: number) => `${value.toFixed(2)}×`;

export function within(work: string, measured: number, goal: number): Result {
  return { work, goal: ms(goal), measured: ms(measured), met: measured <= goal };
}
