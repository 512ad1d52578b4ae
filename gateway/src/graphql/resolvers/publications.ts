import { ELIGIBILITY_LABELS, PUBLICATION_KINDS, type PublicationKind } from '@haazir/schema';
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  FieldResolver,
  Float,
  ID,
  InputType,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { checkList, DOUBTS } from '../../domain/publications/check';
import { publishList } from '../../domain/publications/publish';
import {
  countPublishedLines,
  LINE_FILTERS,
  listPublications,
  listPublishedLines,
  readOwnLines,
  readPublication,
} from '../../domain/publications/read';
import { readOwnEligibility } from '../../domain/reports/eligibility';
import { connect, connectionOf, PageArgs, SearchArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave } from '../kit/decorators';
import { DateTime, Day, enumOf, StandingEnum } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { TermType } from '../types';

const EligibilityEnum = enumOf(
  'Eligibility',
  Object.keys(ELIGIBILITY_LABELS),
  'What Haazir reports. The college decides who sits.',
);
const KindEnum = enumOf('PublicationKind', PUBLICATION_KINDS, 'What a list is for.');
const DoubtEnum = enumOf('ListDoubtKind', Object.keys(DOUBTS), 'What could make a list wrong.');
const LineFilterEnum = enumOf(
  'PublishedLineFilter',
  Object.keys(LINE_FILTERS),
  'Changed also gives those who are no longer listed.',
);

@ObjectType({ description: 'One student in one subject, or overall.' })
export class SubjectLine {
  @Has(() => String, "The subject's code, or `Overall`.") code!: string;
  @Has(() => String, 'Its name. For the overall line, empty or `in half-days`.') name!: string;
  @Has(() => Int, 'What was attended.') attended!: number;
  @Has(() => Int, 'Of how many.') total!: number;
  @Has(() => Int, 'Rounded like any other. A condonation never changes it.') percentage!: number;
  @Has(() => Int, 'What this student needs here.') requiredPercentage!: number;
  @Has(() => StandingEnum, 'By the figures alone.') standing!: string;
  @Has(() => EligibilityEnum, 'With any condonation.') eligibility!: string;
  @MayHave(() => Float, "By the term's slabs. Null when it has none, and overall.") internalMarks?: number;
}

@ObjectType('StudentLines', { description: "One student's lines." })
class StudentLines {
  @Has(() => EligibilityEnum, 'The worst of them.') eligibility!: string;
  @Has(() => [SubjectLine], 'In order of code, and then overall.') subjects!: SubjectLine[];
  @MayHave(() => String, 'What is condoned, and any requirement of their own. Null for neither.')
  remarks?: string;
}

@ObjectType({ description: 'A student as a published list has them.' })
class PublishedLine extends StudentLines {
  @Has(() => ID, 'Their account, which may since have gone.') studentId!: string;
  @Has(() => String, 'Their name then.') name!: string;
  @MayHave(() => String, 'Null when they had none.') rollNumber?: string;
  @MayHave(() => String, 'Null when they had none.') department?: string;
  @MayHave(() => Int, 'Null when they had none.') batch?: number;
  @MayHave(() => String, 'Null when they had none.') section?: string;
  @MayHave(() => String, 'From the list before. Null when there are none.') differences?: string;
}

@ObjectType({ description: 'Where you stand in a term at this moment.' })
class OwnEligibility extends StudentLines {
  @Has(() => TermType, 'The term that is shown.') term!: TermType;
  @Has(() => [TermType], "All of your college's that you have a class in.") terms!: TermType[];
}

@ObjectType({ description: 'Of the students whom you may see in a list.' })
class PublicationCounts {
  @Has(() => Int, 'How many it has.') students!: number;
  @Has(() => Int, 'Those who are short in something.') short!: number;
  @Has(() => Int, 'Those whose every shortage is condoned.') condoned!: number;
  @Has(() => Int, 'Those who differ from the list before.') changed!: number;
  @Has(() => Int, 'Objections to it that wait now.') openObjections!: number;
}

@ObjectType({ description: 'A list as it was published. Nothing changes it.' })
class Publication {
  @Has(() => ID, 'Its id.') id!: string;
  @Has(() => Int, 'From 1, in the college.') number!: number;
  @Has(() => KindEnum, 'Monthly or final.') kind!: string;
  @Has(() => DateTime, 'When it was published.') createdAt!: Date;
  @Has(() => String, 'By whom.') publishedByName!: string;
  @Has(() => ID, 'Its term.') termId!: string;
  @Has(() => String, "Its term's name then.") termName!: string;
  @Has(() => Day, 'The last day that it counts.') through!: string;
  @MayHave(() => String, "Null for the whole college's.") department?: string;
  @MayHave(() => Day, 'The last day to object. Null when it took no objections.') objectionsUntil?: string;
  @Has(() => Boolean, 'Whether it takes them now.') isOpenToObjections!: boolean;
  @Has(() => [String], 'Its rules, what it left out, and what was still open. A student gets only the rules.')
  notes!: string[];
  @MayHave(() => Int, 'The list that it is compared with. Null for the first of its term and department.')
  previousNumber?: number;
  @MayHave(() => Int, 'A later list through the same day. Null when there is none.')
  replacedByNumber?: number;
  @Has(() => Boolean, 'Whether you may have its files, which hold all of its students.')
  viewerCanDownload!: boolean;
}

@InputType({ description: 'A list to publish.' })
class PublicationInput {
  @Has(() => ID, 'Its term, open or closed.') termId!: string;
  @Has(() => Day, 'The last day to count, which must have passed. The whole term is locked through it.')
  through!: string;
  @MayHave(() => KindEnum, 'Left out, monthly.') kind?: PublicationKind;
  @MayHave(() => String, 'Left out, the whole college.') department?: string;
  @MayHave(() => Day, 'Left out, a week from today for a monthly list, and none for a final one.')
  objectionsUntil?: string;
}

@ObjectType({ description: 'Something that could make a list wrong.' })
class ListDoubt {
  @Has(() => DoubtEnum, 'Its kind.') kind!: string;
  @Has(() => Int, 'How many.') count!: number;
  @Has(() => String, 'In words.') text!: string;
  @MayHave(() => String, 'The first few. Null for kinds that have a page of their own.') examples?: string;
}

@ArgsType()
class LineArgs extends SearchArgs {
  @MayHave(() => LineFilterEnum, 'Left out, everyone.') only?: keyof typeof LINE_FILTERS;
}

const PublicationConnection = connectionOf('Publication', () => Publication);
const LineConnection = connectionOf('PublishedLine', () => PublishedLine);
export const OneTermArg = () => Arg('termId', () => ID, { nullable: true, description: 'Only this term.' });

@Resolver(() => Publication)
export class PublicationResolver {
  @Query(() => PublicationConnection, {
    description: 'Those that hold you, or a student in your care. Latest first.',
  })
  async publications(
    @Ctx() { context }: Scope,
    @Args(() => PageArgs) page: PageArgs,
    @OneTermArg() termId?: string,
  ) {
    return connect(await listPublications(context, { ...page, termId }));
  }

  @Query(() => Publication, { nullable: true, description: 'Null when it is not among those.' })
  publication(@Ctx() { context }: Scope, @IdArg('id', 'The list.') id: string) {
    return orNull(readPublication(context, { id }));
  }

  @FieldResolver(() => LineConnection, {
    complexity: 300,
    description: 'Those that you may see, in roll order.',
  })
  async lines(@Ctx() { context }: Scope, @Root() { id }: Publication, @Args(() => LineArgs) args: LineArgs) {
    return connect(await listPublishedLines(context, { ...args, id }));
  }

  @FieldResolver(() => PublishedLine, {
    nullable: true,
    description: 'Your own. For students. Null when you are not in it.',
  })
  async myLine(@Ctx() scope: Scope, @Root() { id }: Publication) {
    return (await scope.batch(readOwnLines, id)).get(id);
  }

  @FieldResolver(() => PublicationCounts, { description: 'Of its lines.' })
  counts(@Ctx() scope: Scope, @Root() { id }: Publication) {
    return scope.row(countPublishedLines, id);
  }

  @Query(() => [ListDoubt], {
    complexity: 4000,
    description: 'What to settle before publishing. For admins and the exam cell.',
  })
  listCheck(@Ctx() { context }: Scope, @Arg('input', () => PublicationInput) input: PublicationInput) {
    return checkList(context, input);
  }

  @Action(
    'Numbers and stores a list, locks its days, and tells its students. For admins and the exam cell.',
    {
      publication: [() => Publication, 'The list.'],
    },
  )
  async listPublish(
    @Ctx() { context }: Scope,
    @Arg('input', () => PublicationInput) input: PublicationInput,
  ) {
    return { publication: await publishList(context, input) };
  }

  @Query(() => OwnEligibility, {
    nullable: true,
    complexity: 500,
    description: 'For students. Null when you have no class in your college.',
  })
  myEligibility(
    @Ctx() { context }: Scope,
    @Arg('termId', () => ID, { nullable: true, description: 'Left out, your current term.' }) termId?: string,
  ) {
    return readOwnEligibility(context, { termId });
  }
}
