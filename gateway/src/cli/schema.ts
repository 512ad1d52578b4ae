import { lexicographicSortSchema, printSchema } from 'graphql';
import { buildGraphqlSchema } from '../graphql/schema';

export function printGraphqlSchema(): void {
  console.log(printSchema(lexicographicSortSchema(buildGraphqlSchema())));
}
