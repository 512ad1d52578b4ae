import {
  Arg,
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
import type { User } from '../../db/entities/user';
import { readCalendarUrl, resetCalendarUrl } from '../../domain/timetable/calendar-feed';
import { readCalendar, setCalendarDay, setCalendarPattern } from '../../domain/timetable/edit-calendar';
import { listSpecialDays } from '../../domain/timetable/read';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { Day } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { UserType } from '../types';

@ObjectType({ description: "One date of a term's calendar." })
class CalendarDay {
  @Has(() => Day, 'The date.') day!: string;
  @MayHave(() => String, 'The timetable day whose lectures it has. Null when it has none.') follows!:
    | string
    | null;
  @MayHave(() => String, 'What it would follow had it not been edited. Null on a weekday with no teaching.')
  usually!: string | null;
  @MayHave(() => Int, 'How many day orders there are then. Null outside a rotation.') rotation!:
    | number
    | null;
  @MayHave(() => String, 'Null when none was given.') note!: string | null;
  @Has(() => Boolean, "Whether a rotation's later days carry on from it.") shifts!: boolean;
}

@ObjectType({ description: 'Which timetable day each date of a term follows.' })
class TermCalendar {
  @Has(() => [String], 'The weekdays with teaching, on the day asked about.') weekdays!: string[];
  @MayHave(() => Int, 'How many day orders it has. Null when each date follows its weekday.') rotation!:
    | number
    | null;
  @Has(() => [CalendarDay], "The term's dates, up to 400.") days!: CalendarDay[];
}

@ObjectType({ description: 'A holiday, or a date that follows another day.' })
class SpecialDay {
  @Has(() => Day, 'The date.') day!: string;
  @Has(() => String, 'What is different, and why, in a few words.') about!: string;
}

@InputType({ description: 'How a calendar goes on from a day.' })
class CalendarPatternInput {
  @Has(() => [String], 'The weekdays with teaching, such as Monday.') weekdays!: string[];
  @MayHave(() => Int, 'How many day orders, from 2 to 12. Left out, each date follows its weekday.')
  rotation?: number;
  @MayHave(() => Int, "The first teaching day's order. Left out, it is 1.") startsWith?: number;
  @MayHave(() => Day, 'Left out, it is today.') from?: string;
}

@ArgsType()
class CalendarDayArgs {
  @Has(() => ID, 'The term.') termId!: string;
  @Has(() => Day, 'The date.') day!: string;
  @MayHave(() => String, 'A weekday such as Monday, or a day order such as Day 1. Null is a holiday.')
  follows?: string;
  @MayHave(() => Day, 'Does the same for each date through this one.') through?: string;
  @MayHave(() => String, 'Left out, it has none.') note?: string;
  @MayHave(
    () => Boolean,
    "In a rotation: later days carry on from this one. Left out, they keep their orders, and a holiday's is skipped.",
  )
  shift?: boolean;
}

@Resolver(() => UserType)
export class CalendarResolver {
  @FieldResolver(() => String, {
    nullable: true,
    description:
      'A private address of your lectures, for a calendar app. Null for anyone but yourself, for an admin, and for an API token.',
  })
  calendarUrl(@Ctx() { context }: Scope, @Root() { id }: User) {
    return id === context.actor?.id ? readCalendarUrl(context) : null;
  }

  @Action(
    'Gives you a new calendar address, and voids the old. For professors and students, and not for API tokens.',
    { calendarUrl: [() => String, 'The new address.'] },
  )
  async calendarUrlReset(@Ctx() { context }: Scope) {
    return { calendarUrl: await resetCalendarUrl(context) };
  }

  @Query(() => [SpecialDay], {
    complexity: 20,
    description: 'Those in the terms of your classes that have a timetable, in order.',
  })
  specialDays(
    @Ctx() { context }: Scope,
    @Arg('from', () => Day, { nullable: true, description: 'The day. Left out, today.' }) from?: string,
    @Arg('wholeWeek', () => Boolean, { nullable: true, description: 'Widens it to its week.' })
    wholeWeek?: boolean,
  ) {
    return listSpecialDays(context, { from, wholeWeek });
  }

  @Query(() => TermCalendar, {
    nullable: true,
    complexity: 500,
    description: 'Null when the term is unknown. For admins.',
  })
  termCalendar(
    @Ctx() { context }: Scope,
    @IdArg('termId', 'The term.') termId: string,
    @Arg('on', () => Day, {
      nullable: true,
      description: 'The day whose weekdays and rotation are wanted. Left out, today.',
    })
    on?: string,
  ) {
    return orNull(readCalendar(context, { termId, on }));
  }

  @Action(
    'Says which timetable day a date follows, or that it is a holiday. A lecture that has a session stays. For admins.',
  )
  calendarDaySet(@Ctx() { context }: Scope, @Args(() => CalendarDayArgs) args: CalendarDayArgs) {
    return setCalendarDay(context, args);
  }

  @Action(
    "Sets a term's teaching weekdays or rotation from a day on. A new term has Monday to Friday. For admins.",
  )
  calendarPatternSet(
    @Ctx() { context }: Scope,
    @IdArg('termId', 'The term.') termId: string,
    @Arg('input', () => CalendarPatternInput) input: CalendarPatternInput,
  ) {
    return setCalendarPattern(context, { ...input, termId });
  }
}
