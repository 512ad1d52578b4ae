import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  InputType,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { readAttendanceDay } from '../../domain/advising/today';
import { checkedFirst, slicePage } from '../../domain/core/paging';
import { FiguresType } from '../figure-types';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Has, MayHave } from '../kit/decorators';
import { Day } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { PlacementInput } from './members';
import { FollowUpType } from './student-records';

type Read = Awaited<ReturnType<typeof readAttendanceDay>>;

@InputType({ description: 'A day, and some of the students in your care.' })
class AttendanceDayFilter extends PlacementInput {
  @MayHave(() => Day, 'Left out, or yet to come, it is today.') day?: string;
  @MayHave(() => Int, 'How many days running count as away, from 2 to 30. Left out, it is 3.')
  awayDays?: number;
}

@ObjectType({ description: 'A student who needs a word.' })
class Concern {
  @Has(() => ID, "The student's id.") studentId!: string;
  @Has(() => String, 'Their name.') name!: string;
  @MayHave(() => String, 'Null when they have none.') rollNumber!: string | null;
  @MayHave(() => String, 'Null when they have none.') section!: string | null;
  @Has(() => String, 'What has happened, in words.') about!: string;
  @Has(() => FiguresType, 'Their overall figure.') overall!: FiguresType;
  @MayHave(() => FollowUpType, 'Null when there is none.') lastFollowUp!: FollowUpType | null;
}

@ObjectType({ description: 'One section, beside the others.' })
class SectionDay {
  @Has(() => String, 'What to call it.') label!: string;
  @MayHave(() => String, 'Null when its students have none.') department!: string | null;
  @MayHave(() => Int, 'Null when its students have none.') batch!: number | null;
  @MayHave(() => String, 'Null when its students have none.') section!: string | null;
  @Has(() => Int, 'Its students.') studentCount!: number;
  @Has(() => Int, 'Those who are below requirement overall.') belowCount!: number;
  @Has(() => Int, 'Those who attended or missed a session that day.') dueCount!: number;
  @Has(() => Int, 'Those who attended one.') cameCount!: number;
  @Has(() => FiguresType, 'All of their figures together.') figures!: FiguresType;
}

@ObjectType({
  description: 'Who needs an adviser or a head. A session that is still running is not missed yet.',
})
class AttendanceDay {
  @Has(() => Day, 'The day.') day!: string;
  @Has(() => Int, 'How many students it covers.') studentCount!: number;
  @Has(() => [SectionDay], 'In order.') sections!: SectionDay[];
}

const ConcernConnection = connectionOf('Concern', () => Concern);

function pageOf({ lastFollowUps }: Read, list: Read['absentAllDay'], { first, after }: PageArgs) {
  const page = slicePage(list, { first: checkedFirst(first), after: after ?? undefined });
  const items = page.items.map(({ student: { id, ...student }, ...concern }) => ({
    ...student,
    ...concern,
    studentId: id,
    lastFollowUp: lastFollowUps.get(id),
  }));
  return connect({ ...page, items });
}

@Resolver(() => AttendanceDay)
export class AttendanceDayResolver {
  @FieldResolver(() => ConcernConnection, {
    description: 'Those who have missed a session, and attended none.',
  })
  absentAllDay(@Root() read: Read, @Args(() => PageArgs) page: PageArgs) {
    return pageOf(read, read.absentAllDay, page);
  }

  @FieldResolver(() => ConcernConnection, {
    description: 'Those who attended a session, and missed a later one.',
  })
  cameAndSkipped(@Root() read: Read, @Args(() => PageArgs) page: PageArgs) {
    return pageOf(read, read.cameAndSkipped, page);
  }

  @FieldResolver(() => ConcernConnection, {
    description:
      'Those who have missed everything for days, longest first. Days of leave, or with no session, are passed over.',
  })
  awayForDays(@Root() read: Read, @Args(() => PageArgs) page: PageArgs) {
    return pageOf(read, read.awayForDays, page);
  }

  @FieldResolver(() => ConcernConnection, {
    description:
      'Those who are below requirement, overall or in a subject, where a week before they were not.',
  })
  justFellBelow(@Root() read: Read, @Args(() => PageArgs) page: PageArgs) {
    return pageOf(read, read.justFellBelow, page);
  }

  @Query(() => AttendanceDay, {
    complexity: 6000,
    description: 'Among the students in your care. For admins and duty holders.',
  })
  attendanceDay(
    @Ctx() { context }: Scope,
    @Arg('filter', () => AttendanceDayFilter, { nullable: true }) filter?: AttendanceDayFilter,
  ) {
    return readAttendanceDay(context, { ...filter });
  }
}
