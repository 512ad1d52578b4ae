import { ROLL_LIST_DAYS } from '@haazir/schema';
import { Args, ArgsType, Ctx, ID, ObjectType, Query, Resolver } from 'type-graphql';
import { listRollLists } from '../../domain/rolls/lists';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Has, MayHave } from '../kit/decorators';
import { DateTime } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType } from '../types';

@ObjectType({ description: 'A stretch of time.' })
class TimeSpan {
  @Has(() => DateTime, 'Its first moment.') startTime!: Date;
  @Has(() => DateTime, 'The moment after its last.') endTime!: Date;
}

@ObjectType({ description: 'A lecture that a roll can be called in.' })
class RollListLecture extends TimeSpan {
  @Has(() => ID, "The lecture's id.") id!: string;
}

@ObjectType({ description: 'A student, with no more than a roll needs.' })
class RollListStudent {
  @Has(() => ID, "The student's id.") id!: string;
  @Has(() => String, 'The full name.') name!: string;
  @MayHave(() => String, 'Null when they have none.') rollNumber!: string | null;
  @Has(() => [TimeSpan], `Their approved leave in the next ${ROLL_LIST_DAYS} days.`) away!: TimeSpan[];
}

@ObjectType({ description: "A class's latest session with marks." })
class RollListSession {
  @Has(() => DateTime, 'When it started.') startTime!: Date;
  @Has(() => [ID], 'Who was not in it.') absentStudentIds!: string[];
}

@ObjectType({ description: "What a phone keeps, to call a class's roll with no network." })
class RollList {
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => [RollListStudent], 'Its students, in roll order.') students!: RollListStudent[];
  @Has(() => [RollListLecture], `Yours, of today and the next ${ROLL_LIST_DAYS} days.`)
  lectures!: RollListLecture[];
  @MayHave(() => RollListSession, 'Null when there is none, or you only cover a lecture.')
  lastSession!: RollListSession | null;
}

@ArgsType()
class RollListArgs extends PageArgs {
  @MayHave(() => ID, "Keeps one class's.") classId?: string;
}

const RollListConnection = connectionOf('RollList', () => RollList);

@Resolver()
export class RollListResolver {
  @Query(() => RollListConnection, {
    complexity: 2000,
    description: 'One for each current class that you teach, or have a lecture of to cover. For professors.',
  })
  async rollLists(@Ctx() { context }: Scope, @Args(() => RollListArgs) args: RollListArgs) {
    return connect(await listRollLists(context, args));
  }
}
