import { Arg, Args, Ctx, ID, InputType, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { listColleges, readCollegeTotals, readOwnCollege, updateCollege } from '../../domain/college/details';
import { setTimeZone } from '../../domain/college/time-zone';
import { connect, PageArgs } from '../kit/connection';
import { Action, Has, MayHave, OnlyArg } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { CollegeConnection, CollegeType } from '../types';
import { readSoleCollege } from '../../domain/college/stationery';

@InputType('CollegeDetailsInput', {
  description: "A college's details. A field that is left out is cleared.",
})
@ObjectType('CollegeFields')
class CollegeDetailsInput {
  @Has(() => String, 'Unique, ignoring letter case and spacing.') name!: string;
  @MayHave(() => String, "The college's own short code. Null when none was given.") code?: string;
  @MayHave(() => String, 'May have several lines. Null when none was given.') address?: string;
  @MayHave(() => String, 'Null when none was given.') city?: string;
  @MayHave(() => String, 'Null when none was given.') state?: string;
  @MayHave(() => String, 'Null when none was given.') pincode?: string;
}

@ObjectType('CollegeDetails', { description: 'A college as its admins see it.' })
class CollegeDetailsType extends CollegeDetailsInput {
  @Has(() => ID, "The college's id.") id!: string;
  @Has(() => String, 'The IANA zone of all its days and times.') timeZone!: string;
}

@ObjectType('CollegeTotals', { description: 'How much a college holds.' })
class CollegeTotalsType {
  @Has(() => Int, 'Professors, confirmed or not.') professors!: number;
  @Has(() => Int, 'Students, confirmed or not. Guests from elsewhere are left out.') students!: number;
  @Has(() => Int, 'Subjects.') subjects!: number;
  @Has(() => Int, "Classes, including those that the college's professors made, but not archived ones.")
  classes!: number;
  @Has(() => Int, 'Sessions that have started, in archived classes too.') sessions!: number;
}

@ObjectType('SoleCollege', { description: 'What a login page shows of a college.' })
class SoleCollege {
  @Has(() => String, 'Its name.') collegeName!: string;
  @MayHave(() => String, 'A picture, as a data URL. Null when it has none.') crest!: string | null;
}

@Resolver()
export class CollegeResolver {
  @Query(() => CollegeConnection, {
    description: 'The colleges, by name. Public.',
  })
  async colleges(@Ctx() { context }: Scope, @Args(() => PageArgs) page: PageArgs) {
    return connect(await listColleges(context, page));
  }

  @Query(() => SoleCollege, {
    nullable: true,
    description: 'Null unless this server has exactly one college. Public.',
  })
  soleCollege(@Ctx() { context }: Scope) {
    return readSoleCollege(context);
  }

  @Query(() => CollegeDetailsType, { description: 'Your college. For admins.' })
  collegeDetails(@Ctx() { context }: Scope) {
    return readOwnCollege(context);
  }

  @Query(() => CollegeTotalsType, { description: "Your college's totals. For admins." })
  collegeTotals(@Ctx() { context }: Scope) {
    return readCollegeTotals(context);
  }

  @Action("Saves your college's details. For admins.", {
    collegeDetails: [() => CollegeDetailsType, 'As saved.'],
    college: [() => CollegeType, 'As everyone else now sees it.'],
  })
  async collegeUpdate(
    @Ctx() { context }: Scope,
    @Arg('input', () => CollegeDetailsInput) input: CollegeDetailsInput,
    @OnlyArg() only?: string[],
  ) {
    const college = await updateCollege(context, { ...input, only });
    return { collegeDetails: college, college };
  }

  @Action("Chooses your college's time zone, which is fixed once it has sessions or figures. For admins.", {
    collegeDetails: [() => CollegeDetailsType, 'As saved.'],
    college: [() => CollegeType, 'As everyone else now sees it.'],
  })
  async collegeSetTimeZone(
    @Ctx() { context }: Scope,
    @Arg('timeZone', () => String, { description: 'An IANA name, such as Europe/London.' }) timeZone: string,
  ) {
    const college = await setTimeZone(context, { timeZone });
    return { collegeDetails: college, college };
  }
}
