import { Arg, Ctx, FieldResolver, InputType, Int, Resolver, Root } from 'type-graphql';
import { can } from '../../domain/access/capabilities';
import { holds } from '../../domain/access/classes';
import { setPractical } from '../../domain/classes/practical';
import { setOwnRequirement } from '../../domain/enrollments/own-requirement';
import type { Figures } from '../../domain/ledger/figures';
import { FiguresType } from '../figure-types';
import { Action, Has, IdArg, ReasonArg } from '../kit/decorators';
import type { Scope } from '../kit/scope';
import { ClassType } from '../types';

@InputType({ description: "One student's requirement, in place of the term's." })
class OwnRequirementInput {
  @Has(() => Int, 'From 1 to 100, in each subject and overall.') percentage!: number;
  @Has(() => String, 'Why. The student and the office see it, and professors do not.') ground!: string;
}

@Resolver(() => FiguresType)
export class OwnRulesResolver {
  @FieldResolver(() => String, {
    nullable: true,
    description:
      "Why the requirement is this student's own. Null when it is the term's, and for a professor.",
  })
  ownRequirementGround(@Ctx() { context: { actor } }: Scope, @Root('own') own: Figures['own']) {
    return actor && holds(actor, can.viewEligibility) ? own?.ground : null;
  }

  @Action("Sets a student's own requirement for a term. For admins.")
  ownRequirementSet(
    @Ctx() { context }: Scope,
    @IdArg('studentId', 'The student.') studentId: string,
    @IdArg('termId', 'The term.') termId: string,
    @Arg('input', () => OwnRequirementInput, {
      nullable: true,
      description: "Left out, the term's applies again.",
    })
    requirement?: OwnRequirementInput,
    @ReasonArg() reason?: string,
  ) {
    return setOwnRequirement(context, { studentId, termId, requirement, reason });
  }

  @Action('Says whether a class is a practical. For admins and the office.', {
    class: [() => ClassType, 'The class.'],
  })
  async classSetPractical(
    @Ctx() { context }: Scope,
    @IdArg('id', 'The class.') id: string,
    @Arg('practical', () => Boolean, { description: 'False for theory.' }) practical: boolean,
    @ReasonArg() reason?: string,
  ) {
    return { class: await setPractical(context, { id, practical, reason }) };
  }
}
