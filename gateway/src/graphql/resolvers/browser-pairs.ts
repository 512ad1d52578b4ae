import { Arg, Ctx, Field, FieldResolver, ID, Int, ObjectType, Query, Resolver, Root } from 'type-graphql';
import type { Class } from '../../db/entities/class';
import { listBrowserPairs } from '../../domain/reports/browser-pairs';
import { Has } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType } from '../types';

@ObjectType({ description: 'Two students whose marks came from one browser, in more than one session.' })
class BrowserPair {
  @Field(() => [String], {
    nullable: 'items',
    description: 'Both, with roll numbers. Null for one who is neither in your care nor in your classes.',
  })
  names!: (string | null)[];
  @Has(() => Int, 'In how many sessions.') sessionCount!: number;
  @Has(() => DateTime, 'When the last of them started.') lastAt!: Date;
}

@Resolver(() => ClassType)
export class BrowserPairResolver {
  @FieldResolver(() => [BrowserPair], {
    name: 'browserPairs',
    complexity: 300,
    description: 'As browserPairs, in this class. For staff.',
  })
  pairsOfClass(@Ctx() { context }: Scope, @Root() { id }: Class) {
    return listBrowserPairs(context, { classId: id });
  }

  @Query(() => [BrowserPair], {
    complexity: 300,
    description:
      'In your current classes, or of students in your care, the most frequent first: 50 at most. A session counts within about half an hour of its end. For staff.',
  })
  browserPairs(
    @Ctx() { context }: Scope,
    @Arg('studentId', () => ID, { nullable: true, description: 'Only of this student.' }) studentId?: string,
  ) {
    return listBrowserPairs(context, { studentId });
  }
}
