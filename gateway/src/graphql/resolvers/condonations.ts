import { CONDONATION_GROUNDS, CONDONATION_STATES, type CondonationGround } from '@haazir/schema';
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
import {
  applyForCondonation,
  decideCondonation,
  listCondonations,
  readCondonationLines,
  recommendCondonation,
} from '../../domain/publications/condonations';
import { listCondonationCertificates } from '../../domain/requests/certificates';
import { connect, connectionOf, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { DateTime, enumOf } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { Certificate } from './leave-steps';
import { SubjectLine } from './publications';

const GroundEnum = enumOf(
  'CondonationGround',
  Object.keys(CONDONATION_GROUNDS),
  'Why a shortage should be excused.',
);
const StateEnum = enumOf(
  'CondonationState',
  Object.keys(CONDONATION_STATES),
  'Applied waits for the head, and reviewed for the exam cell.',
);

@InputType('CondonationInput', {
  description: 'An application. Its certificates are sent afterwards, over REST.',
})
@ObjectType('CondonationApplication')
class CondonationInput {
  @Has(() => GroundEnum, 'Its ground.') ground!: CondonationGround;
  @Has(() => String, "The student's words.") details!: string;
}

@ObjectType({ description: "An application to have a term's shortage excused, and the decision on it." })
class Condonation extends CondonationInput {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => DateTime, 'When it was made.') createdAt!: Date;
  @Has(() => ID, 'Its term.') termId!: string;
  @Has(() => String, "The term's name.") termName!: string;
  @Has(() => ID, 'Who applied.') studentId!: string;
  @Has(() => String, 'Their name.') studentName!: string;
  @MayHave(() => String, 'Null when they have none.') rollNumber?: string;
  @Has(() => StateEnum, 'Where it stands.') state!: string;
  @Has(() => [String], 'What was condonable when it was granted, or else when it was made.')
  subjectCodes!: string[];
  @MayHave(() => Boolean, "The head's view. Null until one is given.") recommended?: boolean;
  @MayHave(() => String, 'Whose view that is. Null until then.') reviewedByName?: string;
  @MayHave(() => String, 'Null when they gave none.') reviewNote?: string;
  @MayHave(() => String, 'Null until it is decided.') orderNumber?: string;
  @MayHave(() => String, 'Null when none was recorded.') feeReceipt?: string;
  @MayHave(() => DateTime, 'Null until it is decided.') decidedAt?: Date;
  @MayHave(() => String, 'Null until it is decided.') decidedByName?: string;
  @MayHave(() => String, 'Null when none was given.') decisionNote?: string;
  @Has(() => [String], 'The other terms in which they were granted one.') earlierTerms!: string[];
  @MayHave(() => Int, 'How many the college allows a student. Null for any number.') cap?: number;
  @Has(() => Boolean, 'Whether it waits for you as a head.') viewerCanRecommend!: boolean;
  @Has(() => Boolean, 'Whether you may record an order on it.') viewerCanDecide!: boolean;
}

@InputType({ description: "A head's view." })
class RecommendationInput {
  @Has(() => Boolean, 'Either way it goes on to the exam cell.') recommends!: boolean;
  @MayHave(() => String, 'The student can read it.') note?: string;
}

@InputType({ description: "The exam cell's decision." })
class CondonationOrderInput {
  @Has(() => Boolean, 'False refuses it.') grants!: boolean;
  @MayHave(
    () => Boolean,
    'Makes an earlier grant cover what is condonable now. Left out, it keeps its subjects.',
  )
  widens?: boolean;
  @Has(() => String, "The order's number.") orderNumber!: string;
  @MayHave(() => String, "The fee's receipt, where one was paid.") feeReceipt?: string;
  @MayHave(() => String, 'The student can read it.') note?: string;
}

@ArgsType()
class CondonationArgs extends PageArgs {
  @MayHave(() => ID, "Only this term's.") termId?: string;
  @MayHave(() => ID, "Only this student's.") studentId?: string;
  @MayHave(() => Boolean, 'Only those that are not decided.') waiting?: boolean;
}

const CondonationConnection = connectionOf('Condonation', () => Condonation);
const SAVED = { condonation: [() => Condonation, 'The application.'] } satisfies Parameters<typeof Action>[1];

@Resolver(() => Condonation)
export class CondonationResolver {
  @Query(() => CondonationConnection, {
    description: 'Undecided ones first. For the student, their head, the exam cell and admins.',
  })
  async condonations(@Ctx() { context }: Scope, @Args(() => CondonationArgs) args: CondonationArgs) {
    return connect(await listCondonations(context, args));
  }

  @FieldResolver(() => [Certificate], { description: 'At most three.' })
  async certificates(@Ctx() scope: Scope, @Root() { id }: Condonation) {
    return (await scope.batch(listCondonationCertificates, id)).filter(({ requestId }) => requestId === id);
  }

  @Query(() => [SubjectLine], {
    complexity: 500,
    nullable: true,
    description: "An applicant's lines that are short now. Null when you may not see the application.",
  })
  condonationLines(@Ctx() { context }: Scope, @IdArg('id', 'The application.') id: string) {
    return orNull(readCondonationLines(context, { id }));
  }

  @Action('Applies for whatever is condonable in a term. For students.', SAVED)
  async condonationApply(
    @Ctx() { context }: Scope,
    @IdArg('termId', 'The term.') termId: string,
    @Arg('input', () => CondonationInput) input: CondonationInput,
  ) {
    return { condonation: await applyForCondonation(context, { ...input, termId }) };
  }

  @Action("Passes one to the exam cell, with a view. For the student's head, and admins.", SAVED)
  async condonationRecommend(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The application.') id: string,
    @Arg('input', () => RecommendationInput) input: RecommendationInput,
  ) {
    return { condonation: await recommendCondonation(context, { ...input, id }) };
  }

  @Action('Grants or refuses one. It changes no percentage. For the exam cell, and admins.', SAVED)
  async condonationDecide(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The application.') id: string,
    @Arg('input', () => CondonationOrderInput) input: CondonationOrderInput,
  ) {
    return { condonation: await decideCondonation(context, { ...input, id }) };
  }
}
