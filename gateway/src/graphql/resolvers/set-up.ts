import { SET_UP_STEPS } from '@haazir/schema';
import { Arg, Ctx, ObjectType, Query, Resolver } from 'type-graphql';
import { listSetUpSteps, skipSetUpStep } from '../../domain/college/moving-in';
import { Action, Has } from '../kit/decorators';
import { enumOf } from '../kit/scalars';
import type { Scope } from '../kit/scope';

const StepEnum = enumOf('SetUpStep', SET_UP_STEPS, 'Something that a college does to move in.');

@ObjectType('SetUpProgress', { description: 'How far a college is with one step of moving in.' })
class SetUpProgress {
  @Has(() => StepEnum, 'Which.') step!: string;
  @Has(() => Boolean, "Whether the college's records show it as done.") done!: boolean;
  @Has(() => Boolean, 'Whether an admin chose to go without it.') skipped!: boolean;
}

@Resolver()
export class SetUpResolver {
  @Query(() => [SetUpProgress], { description: "Your college's steps of moving in, in order. For admins." })
  setUpSteps(@Ctx() { context }: Scope) {
    return listSetUpSteps(context);
  }

  @Action('Goes without a step of moving in. People and classes cannot be skipped. For admins.', {
    steps: [() => [SetUpProgress], 'All of them, as they now stand.'],
  })
  async setUpStepSkip(
    @Ctx() { context }: Scope,
    @Arg('step', () => StepEnum, { description: 'Which.' }) step: string,
  ) {
    return { steps: await skipSetUpStep(context, { step }) };
  }
}
