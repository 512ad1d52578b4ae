import { rulesIn } from '@haazir/schema';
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
import type { Term } from '../../db/entities/term';
import { closeTerm, reopenTerm } from '../../domain/college/closing';
import { listCohorts } from '../../domain/college/listed-students';
import { setTermLock, setTermRules } from '../../domain/college/policy';
import { countTermClasses, createTerm, deleteTerm, listTerms, updateTerm } from '../../domain/college/terms';
import { readUnfinished } from '../../domain/college/unfinished';
import { CountingRulesType } from '../figure-types';
import { connect, PageArgs } from '../kit/connection';
import { Action, Has, IdArg, MayHave, OnlyArg, ReasonArg, type TypeOf } from '../kit/decorators';
import { Day } from '../kit/scalars';
import { orNull, type Scope } from '../kit/scope';
import { TermConnection, TermType } from '../types';
import { CountingRulesInput } from './policy';

@InputType({ description: 'A term. A day that is left out is cleared.' })
export class TermInput {
  @Has(() => String, 'Unique in the college, ignoring letter case.') name!: string;
  @MayHave(() => Day, 'Its first day.') firstDay?: string;
  @MayHave(() => Day, 'Not before the first.') lastDay?: string;
}

@ObjectType('Cohort', { description: "A term's students of one department, batch and section." })
class CohortType {
  @MayHave(() => String, 'Null for those who have none.') department!: string | null;
  @MayHave(() => Int, 'Null for those who have none.') batch!: number | null;
  @MayHave(() => String, 'Null for those who have none.') section!: string | null;
  @Has(() => Int, 'How many have not left.') studentCount!: number;
}

const saved: Record<string, [TypeOf, string]> = { term: [() => TermType, 'The term as it now is.'] };

@Resolver(() => TermType)
export class TermResolver {
  @FieldResolver(() => CountingRulesType, { description: 'How its classes are counted.' })
  countingRules(@Root() term: Term) {
    return rulesIn(term);
  }

  @FieldResolver(() => Int, { description: 'How many of your classes it has, archived ones included.' })
  async classCount(@Ctx() scope: Scope, @Root() { id }: Term) {
    return (await scope.batch(countTermClasses, id)).get(id)?.count ?? 0;
  }

  @Query(() => TermConnection, {
    description: "Latest first. An admin's college's, and for anyone else those of their classes.",
  })
  async terms(@Ctx() { context }: Scope, @Args(() => PageArgs) page: PageArgs) {
    return connect(await listTerms(context, page));
  }

  @Query(() => [CohortType], {
    nullable: true,
    complexity: 1000,
    description:
      "A term's students by placement: the first 1,000 cohorts. Null when the term is unknown. For admins.",
  })
  cohorts(@Ctx() { context }: Scope, @IdArg('termId', 'The term.') id: string) {
    return orNull(listCohorts(context, { id }));
  }

  @Query(() => [String], {
    nullable: true,
    complexity: 200,
    description:
      'What closing a term now would cut short, in sentences. Null when the term is unknown. For admins.',
  })
  termUnfinished(@Ctx() { context }: Scope, @IdArg('id', 'The term.') id: string) {
    return orNull(readUnfinished(context, { id }));
  }

  @Action("Makes a term, with the latest one's rules. For admins.", saved)
  async termCreate(@Ctx() { context }: Scope, @Arg('input', () => TermInput) input: TermInput) {
    return { term: await createTerm(context, input) };
  }

  @Action("Sets a term's name and days. A closed one can only be renamed. For admins.", saved)
  async termUpdate(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The term.') id: string,
    @Arg('input', () => TermInput) input: TermInput,
    @OnlyArg() only?: string[],
  ) {
    return { term: await updateTerm(context, { ...input, id, only }) };
  }

  @Action(
    "Changes an open term's rules. While a day of it is locked, that needs a reason. For admins.",
    saved,
  )
  async termSetRules(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The term.') id: string,
    @Arg('input', () => CountingRulesInput) input: CountingRulesInput,
    @ReasonArg() reason?: string,
  ) {
    return { term: await setTermRules(context, { ...input, id, reason }) };
  }

  @Action('Locks an open term through a past day. Moving the lock back needs a reason. For admins.', saved)
  async termLock(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The term.') id: string,
    @Arg('through', () => Day, { nullable: true, description: 'Left out, nothing is locked.' })
    through?: string,
    @ReasonArg() reason?: string,
  ) {
    return { term: await setTermLock(context, { id, through, reason }) };
  }

  @Action(
    'Makes all of a term read-only, and archives its classes. Its lists then never change. For admins.',
    saved,
  )
  async termClose(@Ctx() { context }: Scope, @IdArg('id', 'The term.') id: string) {
    return { term: await closeTerm(context, { id }) };
  }

  @Action(
    'Reopens a closed term, with the classes that its closing archived. It needs a reason. For admins.',
    saved,
  )
  async termReopen(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The term.') id: string,
    @ReasonArg() reason?: string,
    @Arg('carriesOn', () => Boolean, {
      nullable: true,
      description:
        'Keeps its last day. Otherwise that becomes the day before it was closed, at the latest, so that promotions and leavings since then do not reach its lists.',
    })
    carriesOn?: boolean,
  ) {
    return { term: await reopenTerm(context, { id, reason, carriesOn }) };
  }

  @Action('Deletes a term that has no classes. For admins.', { deletedId: [() => ID, "The term's id."] })
  async termDelete(@Ctx() { context }: Scope, @IdArg('id', 'The term.') id: string) {
    return { deletedId: (await deleteTerm(context, { id })).id };
  }
}
