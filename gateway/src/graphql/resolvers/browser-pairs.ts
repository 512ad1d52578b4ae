import { Arg, Ctx, Field, ID, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { listBrowserPairs } from '../../domain/reports/browser-pairs';
import { Has } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import type { Scope } from '../kit/scope';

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

@Resolver()
export class BrowserPairResolver {
  @Query(() => [BrowserPair], {
    complexity: 300,
    description:
      'In your current classes, or of students in your care, the most frequent first: 50 at most. A session counts within about half an hour of its end. For staff.',
  })
  browserPairs(
    @Ctx() { context }: Scope,
    @Arg('classId', () => ID, { nullable: true, description: 'Only in this class.' }) classId?: string,
    @Arg('studentId', () => ID, { nullable: true, description: 'Only of this student.' }) studentId?: string,
  ) {
    return listBrowserPairs(context, { classId, studentId });
  }
}
