import { Arg, Ctx, ID, InputType, Int, Resolver } from 'type-graphql';
import { startNextTerm } from '../../domain/next-term/start-next-term';
import { Action, Has, MayHave, PreviewArg } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { TermType } from '../types';
import { TermInput } from './terms';

@InputType({ description: 'A department, batch and section.' })
class CohortInput {
  @MayHave(() => String, 'The department.') department?: string;
  @MayHave(() => Int, 'The intake year.') batch?: number;
  @MayHave(() => String, 'The section.') section?: string;
}

@InputType({ description: "What becomes of one of the previous term's cohorts." })
class CohortPlanInput {
  @Has(() => CohortInput, 'Exactly as `cohorts` gives it.') from!: CohortInput;
  @MayHave(() => CohortInput, "Their placement from the new term's first day. A part that is left out stays.")
  to?: CohortInput;
  @MayHave(() => Boolean, 'Whether they leave the college now, and are deactivated.') leaves?: boolean;
}

@InputType({ description: 'The next term, which needs a first day, and what it takes from the one before.' })
class NextTermInput extends TermInput {
  @Has(() => ID, 'The term whose rules it copies.') previousTermId!: string;
  @MayHave(() => Boolean, 'Whether to close that term first.') closePrevious?: boolean;
  @MayHave(() => Boolean, 'Whether to copy its classes, with their teachers.') copyClasses?: boolean;
  @MayHave(() => Boolean, 'Whether the copies keep their students.') keepStudents?: boolean;
  @MayHave(() => [CohortPlanInput], 'A cohort that is left out stays as it is.') cohorts?: CohortPlanInput[];
}

@Resolver()
export class NextTermResolver {
  @Action(
    'Makes the next term in one step. Run again with the same name, it adds only what is missing. For admins.',
    {
      term: [() => TermType, 'The next term. Null in a preview.'],
      classCount: [() => Int, 'How many classes were copied.'],
      enrolledCount: [() => Int, 'How many enrolments were made in them.'],
      promotedCount: [() => Int, 'How many students have a new placement.'],
      leftCount: [() => Int, 'How many students left.'],
      notes: [() => [String], 'What else it does or leaves out, in sentences.'],
    },
  )
  termStartNext(
    @Ctx() { context }: Scope,
    @Arg('input', () => NextTermInput) input: NextTermInput,
    @PreviewArg() preview?: boolean,
  ) {
    return startNextTerm(context, { ...input, preview });
  }
}
