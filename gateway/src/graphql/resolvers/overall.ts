import { Args, ArgsType, Ctx, ID, InputType, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { readCollegeTrend, readOwnOverall } from '../../domain/reports/overall';
import { readShortage } from '../../domain/reports/shortage';
import { CountingRulesType, FiguresType } from '../figure-types';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Has, MayHave, TermArg } from '../kit/decorators';
import { DateTime, Day, ShortageOrderEnum, ShortfallEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { ClassType, CollegeType, TermType, UserType } from '../types';
import { PlacementInput } from './members';

@ObjectType('CollegeAttendance', {
  description: "A student's current classes in one college, added together.",
})
class CollegeAttendanceType {
  @Has(() => CollegeType, 'The college.') college!: CollegeType;
  @Has(() => CountingRulesType, 'Those of the term that has most of the classes.')
  countingRules!: CountingRulesType;
  @Has(() => FiguresType, 'Summed attended over summed total.') figures!: FiguresType;
}

@ObjectType('OverallAttendance', { description: "A student's overall figures." })
class OverallType {
  @Has(() => [CollegeAttendanceType], 'One for each college that holds some of their classes.')
  colleges!: CollegeAttendanceType[];
  @Has(() => [ClassType], 'Classes whose professor no college has confirmed.') classesLeftOut!: ClassType[];
}

@ObjectType('AttendanceWeek', { description: "One week's attendance." })
export class WeekType {
  @Has(() => Day, 'Its Monday.') weekOf!: string;
  @Has(() => FiguresType, "The week's places together.") figures!: FiguresType;
}

@ObjectType('ShortageSubject', { description: 'The classes that share a subject code.' })
class ShortageSubjectType {
  @Has(() => String, 'The code.') code!: string;
  @Has(() => String, 'The name.') name!: string;
}

@ObjectType('SubjectAttendance', { description: "A student's classes of one subject, added together." })
export class SubjectAttendanceType extends ShortageSubjectType {
  @Has(() => FiguresType, 'Within the dates.') figures!: FiguresType;
  @Has(() => [ID], "The student's classes that were added together.") classIds!: string[];
}

@ObjectType('ShortageRow', { description: "One student's line in the shortage list." })
class ShortageRowType {
  @Has(() => UserType, "The student, as the term's list has them.") student!: UserType;
  @Has(() => FiguresType, 'Their subjects added together.') overall!: FiguresType;
  @Has(() => [SubjectAttendanceType], 'In order of code.') subjects!: SubjectAttendanceType[];
  @Has(() => [ClassType], 'Their classes whose professor is not confirmed.') classesLeftOut!: ClassType[];
  @MayHave(() => String, 'What is condoned, and any requirement of their own. Null for neither.')
  remarks?: string;
}

@ObjectType('StandingCounts', { description: 'How many students have each overall standing.' })
class StandingCountsType {
  @Has(() => Int, 'At or above the requirement.') meets!: number;
  @Has(() => Int, 'Below it, but condonable.') condonable!: number;
  @Has(() => Int, 'Below the lowest condonable percentage.') below!: number;
  @Has(() => Int, 'Those among `meets` for whom nothing has been counted yet.') withoutSessions!: number;
}

@ObjectType({ description: 'One page of the shortage list.' })
class ShortageConnection extends connectionOf('ShortageRow', () => ShortageRowType) {
  @Has(() => StandingCountsType, 'Of the whole list.') standings!: StandingCountsType;
  @Has(() => [ShortageSubjectType], 'Every subject of the students whom the filter names, in order of code.')
  subjects!: ShortageSubjectType[];
  @Has(() => [String], 'What the list leaves out, in sentences.') notes!: string[];
  @Has(() => DateTime, 'The moment that it is true for.') asOf!: Date;
  @Has(() => [TermType], 'The terms of its classes, latest first.') terms!: TermType[];
  @Has(
    () => CountingRulesType,
    'Those of the term that has most of its classes. Each student is judged by the term that has most of theirs.',
  )
  countingRules!: CountingRulesType;
}

@InputType({ description: 'Whom and what a shortage list covers.' })
export class ShortageFilter extends PlacementInput {
  @MayHave(() => String, 'Text within the name, address or roll number.') search?: string;
  @MayHave(() => Day, 'Counts only sessions that start on or after this day.') from?: string;
  @MayHave(() => Day, 'Counts only sessions that start on or before this day.') to?: string;
  @MayHave(() => ShortfallEnum, 'Keeps only those who are below requirement in this way.') below?: string;
  @MayHave(() => Boolean, 'Counts the archived classes, in place of the others.') archived?: boolean;
  @MayHave(() => ID, 'Lists the students of one term, open or closed. Left out, it covers the open terms.')
  termId?: string;
}

@ArgsType()
class ShortageArgs extends PageArgs {
  @MayHave(() => ShortageFilter, 'Left out, every student is listed, over all dates.')
  filter?: ShortageFilter;
  @MayHave(() => ShortageOrderEnum, 'Left out, by roll number.') orderBy?: string;
  @MayHave(() => String, "The subject to sort by. Left out, each student's lowest.") subjectCode?: string;
  @MayHave(() => Boolean, 'Reverses the order.') descending?: boolean;
}

@Resolver()
export class OverallResolver {
  @Query(() => OverallType, { description: 'Your classes added together. For students.' })
  myOverall(@Ctx() { context }: Scope, @TermArg() termId?: string) {
    return readOwnOverall(context, { termId });
  }

  @Query(() => [WeekType], {
    complexity: 4000,
    description:
      "Those of the last twelve weeks in which confirmed professors' current classes met, oldest first. All their students count, guests too, and leavers until they left. For admins.",
  })
  collegeTrend(@Ctx() { context }: Scope, @TermArg() termId?: string) {
    return readCollegeTrend(context, { termId });
  }

  @Query(() => ShortageConnection, {
    complexity: 6000,
    description:
      "Your college's students by subject. One who has left is in it only if its To date, or its term's last day, is earlier. For admins.",
  })
  async shortage(@Ctx() { context }: Scope, @Args(() => ShortageArgs) { filter, ...page }: ShortageArgs) {
    const { rows, ...list } = await readShortage(context, { ...filter, ...page });
    return { ...list, ...connect(rows) };
  }
}
