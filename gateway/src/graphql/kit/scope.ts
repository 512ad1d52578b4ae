import DataLoader from 'dataloader';
import type { Context } from '../../domain/core/context';
import { DomainError } from '../../domain/core/domain-error';
import type { UseCase } from '../../domain/core/use-case';

type Batched<Result> = UseCase<Result, { ids: string[] }>;

/** What resolvers get: the domain's context, and batching for one request or one subscription. */
export class Scope {
  private readonly loaders = new Map<Batched<unknown>, DataLoader<string, unknown>>();

  constructor(public context: Context) {}

  /**
   * Calls a use case that takes `{ ids }` once for all the ids asked for together, and gives each asker the
   * whole result. Nothing is cached, so a field read after a mutation is never stale.
   */
  batch<Result>(useCase: Batched<Result>, id: string): Promise<Result> {
    let loader = this.loaders.get(useCase);
    if (!loader) {
      const load = async (ids: readonly string[]) => {
        const result = await useCase(this.context, { ids: [...new Set(ids)] });
        return ids.map(() => result);
      };
      loader = new DataLoader(load, { cache: false });
      this.loaders.set(useCase, loader);
    }
    return loader.load(id) as Promise<Result>;
  }

  /** The one row for `id` of a batched use case that indexes its rows. */
  async row<Row>(useCase: Batched<Map<string, Row>>, id: string): Promise<Row> {
    const row = (await this.batch(useCase, id)).get(id);
    if (row === undefined)
      throw new DomainError('NOT_FOUND', 'This no longer exists, or is not yours to see.');
    return row;
  }
}

/** A query for something missing, or someone else's, answers null. */
export async function orNull<Result>(result: Promise<Result>): Promise<Result | null> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof DomainError && error.code === 'NOT_FOUND') return null;
    throw error;
  }
}
