import { Arg, Ctx, ID, InputType, Int, ObjectType, Query, Resolver } from 'type-graphql';
import { readPolicy, setLock, updatePolicy } from '../../domain/college/policy';
import { CountingRulesType } from '../figure-types';
import { Action, Has, MayHave, ReasonArg, type TypeOf } from '../kit/decorators';
import { CountStartEnum, Day, EffectEnum } from '../kit/scalars';
import type { Scope } from '../kit/scope';

@ObjectType('CollegePolicy', {
  description: "A college's switches, with the rules and lock of its current term.",
})
class CollegePolicyType extends CountingRulesType {
  @Has(() => ID, "The college's id.") id!: string;
  @Has(() => Boolean, 'Whether every new session has rotating codes.') rotationRequired!: boolean;
  @Has(() => Boolean, 'Whether professors and students may register under the college themselves.')
  selfRegistration!: boolean;
  @MayHave(() => Day, 'The last day whose figures are locked. Null when none is.') lockedThrough!:
    | string
    | null;
}

@InputType({ description: 'Counting rules to change. One that is left out stays as it is.' })
export class CountingRulesInput {
  @MayHave(() => Int, 'From 1 to 100.') requiredPercentage?: number;
  @MayHave(() => Int, 'From 0 to the required percentage.') condonablePercentage?: number;
  @MayHave(() => CountStartEnum, 'Where counting starts.') countStart?: string;
  @MayHave(() => Boolean, 'Whether a session counts once for each of its periods.') weighByPeriods?: boolean;
  @MayHave(() => EffectEnum, 'What duty leave does.') dutyLeave?: string;
  @MayHave(() => EffectEnum, 'What medical leave does.') medicalLeave?: string;
  @MayHave(() => EffectEnum, 'What personal leave does.') personalLeave?: string;
  @MayHave(() => Int, 'What is required overall. At 0, the same as in a subject.') overallPercentage?: number;
  @MayHave(
    () => Int,
    'The lowest that is condonable overall. At 0, as far below the requirement as in a subject.',
  )
  overallCondonablePercentage?: number;
  @MayHave(() => Boolean, "Whether a subject's practical classes are judged apart from its theory.")
  practicalsApart?: boolean;
  @MayHave(() => Int, 'The most duty leave that counts in one class. 0 for no cap.') dutyLeaveCap?: number;
  @MayHave(() => Boolean, 'Whether 74.5% meets 75%.') roundsBeforeComparing?: boolean;
  @MayHave(() => Boolean, 'Whether the overall figure is in half-days.') countsHalfDays?: boolean;
  @MayHave(() => String, 'When the second half-day starts, as HH:MM.') afternoonStarts?: string;
  @MayHave(() => Int, 'How many lates in one class count as an absence. 0 for never.')
  latesPerAbsence?: number;
  @MayHave(() => Int, 'How many condonations one student may have, in all terms. 0 for any number.')
  condonationCap?: number;
  @MayHave(
    () => String,
    'Internal marks, each as a least percentage and its marks, such as `90=5, 85=4`. Empty for none.',
  )
  markSlabs?: string;
}

@InputType({ description: 'Rules to change. One that is left out stays as it is.' })
class CollegePolicyInput extends CountingRulesInput {
  @MayHave(() => Boolean, 'Whether every new session has rotating codes.') rotationRequired?: boolean;
  @MayHave(() => Boolean, 'Whether professors and students may register under the college themselves.')
  selfRegistration?: boolean;
}

const saved: Record<string, [TypeOf, string]> = { collegePolicy: [() => CollegePolicyType, 'As saved.'] };

@Resolver()
export class PolicyResolver {
  @Query(() => CollegePolicyType, { description: "Your college's rules. For admins." })
  collegePolicy(@Ctx() { context }: Scope) {
    return readPolicy(context);
  }

  @Action(
    "Changes your college's rules, in every open term. While a day is locked, a change to counting needs a reason. For admins.",
    saved,
  )
  async collegePolicyUpdate(
    @Ctx() { context }: Scope,
    @Arg('input', () => CollegePolicyInput) input: CollegePolicyInput,
    @ReasonArg() reason?: string,
  ) {
    return { collegePolicy: await updatePolicy(context, { ...input, reason }) };
  }

  @Action('Locks every open term through a past day. Moving the lock back needs a reason. For admins.', saved)
  async attendanceLock(
    @Ctx() { context }: Scope,
    @Arg('through', () => Day, { nullable: true, description: 'Left out, nothing is locked.' })
    through?: string,
    @ReasonArg() reason?: string,
  ) {
    return { collegePolicy: await setLock(context, { through, reason }) };
  }
}
