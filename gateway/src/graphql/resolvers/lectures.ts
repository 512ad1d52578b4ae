import {
  Args,
  ArgsType,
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
import { can } from '../../domain/access/capabilities';
import { allows } from '../../domain/access/classes';
import { todayOf } from '../../domain/core/context';
import { readOwnOutcomes } from '../../domain/reports/student-figures';
import { readWithHalls } from '../../domain/sessions/read';
import { opensAt, teacherOf } from '../../domain/timetable/lecture';
import type { OwnLecture } from '../../domain/timetable/own-lectures';
import { hasTimetable, listLectures, listUntaken, tallyLectures } from '../../domain/timetable/read';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Has, MayHave } from '../kit/decorators';
import { DateTime, Day, LectureStateEnum, OutcomeEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, SessionType } from '../types';

@ObjectType('Lecture', {
  description: "A timetable's slot on a date. It counts for nobody until it has a session.",
})
export class LectureType {
  @Has(() => ID, 'Its id, which outlives a move or a change of room.') id!: string;
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => Day, 'Its date.') day!: string;
  @Has(() => DateTime, 'When it begins.') startTime!: Date;
  @Has(() => DateTime, 'When it ends.') endTime!: Date;
  @Has(() => Int, 'How many periods it takes, which its session takes too.') periods!: number;
  @MayHave(() => String, 'Null when none is given.') room!: string | null;
  @Has(() => LectureStateEnum, 'What has become of it.') state!: string;
  @MayHave(() => DateTime, 'When it would have begun. Null unless it has been moved.')
  movedFrom!: Date | null;
  @Has(
    () => [ID],
    'Your other lectures that are given by the same person, at the same time, in the same room.',
  )
  taughtWith!: string[];
}

@ObjectType({ description: "What became of a class's lectures that have been due." })
class LectureTally {
  @Has(() => ClassType, 'The class.') class!: ClassType;
  @Has(() => Int, 'The taken, the cancelled and the untaken together.') planned!: number;
  @Has(() => Int, 'Those that have a session.') taken!: number;
  @Has(() => Int, 'Those that were cancelled.') cancelled!: number;
  @Has(() => Int, 'Those that are over with no session.') notTaken!: number;
  @Has(() => Int, 'Sessions that were held outside any lecture.') extra!: number;
}

@InputType({ description: 'The lectures that meet all that is given.' })
class LectureFilter {
  @MayHave(() => ID, 'Only those of this term.') termId?: string;
  @MayHave(() => ID, 'Only those of this class.') classId?: string;
  @MayHave(() => ID, 'Only those that this professor gives.') professorId?: string;
  @MayHave(() => String, "Only those whose class's label, or professor, is of this department.")
  department?: string;
}

@ArgsType()
class LectureArgs extends PageArgs {
  @MayHave(() => Day, 'The first day.') from?: string;
  @MayHave(() => Day, 'The last day, within 400 of the first.') to?: string;
  @MayHave(() => LectureFilter, 'Left out, all that you may see.') filter?: LectureFilter;
}

@ArgsType()
class DaysOrWeekArgs extends LectureArgs {
  @MayHave(() => Boolean, 'Widens the days to whole weeks, from Monday to Sunday.') wholeWeek?: boolean;
}

const LectureConnection = connectionOf('Lecture', () => LectureType);
const TallyConnection = connectionOf('LectureTally', () => LectureTally);

@Resolver(() => LectureType)
export class LectureResolver {
  @FieldResolver(() => SessionType, {
    nullable: true,
    description: 'Null until attendance is taken, or scheduled.',
  })
  async session(@Ctx() scope: Scope, @Root() { sessionId }: OwnLecture) {
    return sessionId && (await scope.batch(readWithHalls, sessionId)).find(({ id }) => id === sessionId);
  }

  @FieldResolver(() => DateTime, { description: 'From when a session that is started belongs to it.' })
  opensAt(@Root() lecture: OwnLecture) {
    return opensAt(lecture);
  }

  @FieldResolver(() => String, {
    description: "Who gives it: the colleague who covers it, or else its class's professor.",
  })
  teacherName(@Root() lecture: OwnLecture) {
    return teacherOf(lecture).name;
  }

  @FieldResolver(() => Boolean, { description: 'Whether a colleague gives it in place of its professor.' })
  covered(@Root() { cover }: OwnLecture) {
    return cover !== null;
  }

  @FieldResolver(() => Boolean, { description: 'Whether it was added for its one date.' })
  extra(@Root() { slot }: OwnLecture) {
    return slot.day === null;
  }

  @FieldResolver(() => String, { nullable: true, description: 'Null unless it is cancelled.' })
  cancelReason(@Root() { state, change }: OwnLecture) {
    return state === 'cancelled' ? change?.cancelReason : null;
  }

  @FieldResolver(() => Boolean, { description: 'Whether you are the colleague who covers it.' })
  viewerCovers(@Ctx() { context }: Scope, @Root() { cover }: OwnLecture) {
    return cover !== null && cover.id === context.actor?.id;
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether you may cancel it, move it, record it or have it covered.',
  })
  viewerCanChange(@Ctx() { context }: Scope, @Root() lecture: OwnLecture) {
    return (
      allows(context, can.changeLectures, lecture.class) &&
      !lecture.onlyCovered &&
      !lecture.sessionId &&
      !lecture.class.archivedAt
    );
  }

  @FieldResolver(() => OutcomeEnum, {
    nullable: true,
    description:
      'What became of you at it. Null when it has not been taken, or does not count for you. For students.',
  })
  async myOutcome(@Ctx() scope: Scope, @Root() { sessionId }: OwnLecture) {
    return sessionId && (await scope.batch(readOwnOutcomes, sessionId)).get(sessionId)?.outcome;
  }

  @Query(() => Day, { description: 'The date at your college. Public, and then in India.' })
  today(@Ctx() { context }: Scope) {
    return todayOf(context);
  }

  @Query(() => Boolean, { description: 'Whether any current class of yours is in a timetable.' })
  hasTimetable(@Ctx() { context }: Scope) {
    return hasTimetable(context);
  }

  @Query(() => LectureConnection, {
    complexity: 200,
    description: "Those that you may see, in time order. With no days given, today's.",
  })
  async lectures(@Ctx() { context }: Scope, @Args(() => DaysOrWeekArgs) { filter, ...rest }: DaysOrWeekArgs) {
    return connect(await listLectures(context, { ...filter, ...rest }));
  }

  @Query(() => LectureConnection, {
    complexity: 2000,
    description:
      "Those that are over with no session, latest first. With no days or term given, the current classes' so far. For staff.",
  })
  async untakenLectures(
    @Ctx() { context }: Scope,
    @Args(() => LectureArgs) { filter, ...rest }: LectureArgs,
  ) {
    return connect(await listUntaken(context, { ...filter, ...rest }));
  }

  @Query(() => TallyConnection, {
    complexity: 2000,
    description: 'Planned against held, for each class, those with most untaken first. For staff.',
  })
  async lectureTallies(@Ctx() { context }: Scope, @Args(() => LectureArgs) { filter, ...rest }: LectureArgs) {
    return connect(await tallyLectures(context, { ...filter, ...rest }));
  }
}
