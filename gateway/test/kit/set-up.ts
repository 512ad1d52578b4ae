import { TransactionContext } from '@mikro-orm/core';

// graphql's checks for development take a tenth of a query's time.
process.env.NODE_ENV = 'production';

// Each test file loads the ORM anew, and a store that stayed enabled would slow every promise of the files after it.
afterAll(() => TransactionContext.storage.disable());
