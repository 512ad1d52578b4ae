import type { EntityManager } from '@mikro-orm/postgresql';
import type { Client } from 'pg';

import { SECOND } from '@haazir/schema';

import { Lane } from '../scheduling/lane';

/** The part of knex's client that lends connections. A transaction's always lends its own. */
interface Pool {
  acquireConnection(): Promise<Client>;
  releaseConnection(connection: Client): Promise<void>;
  /** Turns each `?` into `$1`, `$2` and so on. */
  positionBindings(text: string): string;
  /** Borrows without waiting behind other work. */
  acquireUrgently?(): Promise<Client>;
}

export function poolOf(em: EntityManager): Pool {
  return (em.getTransactionContext<ReturnType<EntityManager['getKnex']>>() ?? em.getKnex()).client as Pool;
}

/**
 * Keeps a fifth of the connections for check-ins and logins. All other work, the ORM's too, waits outside the pool, so
 * even the embedded database's one connection goes to a mark next.
 */
export function keepReserve(em: EntityManager, size: number): void {
  const pool = poolOf(em);
  const [acquire, release] = [pool.acquireConnection.bind(pool), pool.releaseConnection.bind(pool)];
  const ordinary = new Lane({
    width: Math.max(1, size - Math.ceil(size / 5)),
    patienceMs: size > 1 ? 15 * SECOND : 60 * SECOND,
  });
  const leaves = new Map<Client, () => void>();

  pool.acquireUrgently = acquire;
  pool.acquireConnection = async () => {
    const leave = await ordinary.enter();
    const connection = await acquire().catch((error: unknown) => {
      leave();
      throw error;
    });
    leaves.set(connection, leave);
    return connection;
  };
  pool.releaseConnection = (connection) => {
    const leave = leaves.get(connection);
    leaves.delete(connection);
    return release(connection).finally(leave);
  };
}
