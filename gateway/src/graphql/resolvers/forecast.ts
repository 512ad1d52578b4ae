import { Arg, Ctx, FieldResolver, Int, ObjectType, Resolver, Root } from 'type-graphql';
import type { Enrollment } from '../../db/entities/enrollment';
import { readForecast } from '../../domain/reports/forecast';
import { Has } from '../kit/decorators';
import { Day, StandingEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';
import { EnrollmentType } from '../types';

@ObjectType({
  description:
    'Where you can end the term in a subject. Its counts are lectures, or periods where the college weighs by them.',
})
class Forecast {
  @Has(() => Int, 'How many are still to come, apart from those under approved leave.') left!: number;
  @Has(() => Int, 'How many more fall under leave that is not counted as absence.') onLeave!: number;
  @Has(
    () => Int,
    'How many you must attend to meet the requirement at the end. It may be more than are left.',
  )
  needed!: number;
  @Has(() => Int, 'How many of those left fall on the days given.') missed!: number;
  @Has(() => Boolean, 'Whether the requirement is met if you attend all the others.') reachable!: boolean;
  @Has(() => Int, 'Your percentage at the end if you do.') bestPercentage!: number;
  @Has(() => StandingEnum, 'Your standing then.') bestStanding!: string;
}

@Resolver(() => EnrollmentType)
export class ForecastResolver {
  @FieldResolver(() => Forecast, {
    nullable: true,
    complexity: 10,
    description:
      'For the whole of its subject. Null when a class of that has no timetable, or its term no last day. For its student.',
  })
  forecast(
    @Ctx() { context }: Scope,
    @Root() { id }: Enrollment,
    @Arg('missing', () => [Day], { nullable: true, description: 'Days on which you would attend nothing.' })
    missing?: string[],
  ) {
    return readForecast(context, { enrollmentId: id, missing });
  }
}
