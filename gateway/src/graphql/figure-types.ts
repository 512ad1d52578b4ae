import { Int, ObjectType } from 'type-graphql';
import { Has, MayHave } from './kit/decorators';
import { CountStartEnum, DateTime, EffectEnum, StandingEnum } from './kit/scalars';

@ObjectType('EarlierClass', {
  description: 'The part of a figure that comes from a class that the student was moved from.',
})
class EarlierClassType {
  @Has(() => String, 'Its name, with its label.') className!: string;
  @Has(() => Int, 'Attended there.') attendedSessions!: number;
  @Has(() => Int, 'The total there.') totalSessions!: number;
}

@ObjectType('AttendanceFigures', {
  description:
    'A percentage, with the counts behind it. Counts are in periods where the college weighs by them.',
})
export class FiguresType {
  @Has(() => Int, 'present + leaveAsPresent + broughtAttended.') attendedSessions!: number;
  @Has(() => Int, 'held - excused - leaveLeftOut + broughtTotal.') totalSessions!: number;
  @Has(
    () => Int,
    'The nearest whole number, but never rounded up to 50, 60, 75, 80, 100 or the requirement. It is 0 for 0 of 0.',
  )
  percentage!: number;
  @Has(() => Int, 'Sessions that have started since counting began.') held!: number;
  @Has(() => Int, 'Those marked present or late.') present!: number;
  @Has(() => Int, 'Those marked excused.') excused!: number;
  @Has(() => Int, 'Those on leave that counts as present.') leaveAsPresent!: number;
  @Has(() => Int, 'Those on leave that leaves the total.') leaveLeftOut!: number;
  @Has(() => Int, 'Those on leave that stays absent.') leaveAsAbsent!: number;
  @Has(() => Int, 'The total that was imported, or that a move of release 1.0.0 carried.')
  broughtTotal!: number;
  @Has(() => Int, 'How many of those were attended.') broughtAttended!: number;
  @Has(() => Boolean, 'Whether figures brought forward are left out, because the dates would split them.')
  broughtForwardLeftOut!: boolean;
  @Has(() => Int, "The term's requirement.") requiredPercentage!: number;
  @Has(() => StandingEnum, 'By the exact counts. 0 of 0 meets.') standing!: string;
  @Has(() => Boolean, 'Whether it meets the requirement by less than five points, with something missed.')
  nearRequirement!: boolean;
  @Has(() => Int, 'How many of the next can be missed without falling below the requirement.')
  canMiss!: number;
  @MayHave(
    () => Int,
    'How many in a row would reach the requirement: 0 when it is met. Null when it cannot be reached.',
  )
  mustAttend!: number | null;
  @Has(() => DateTime, 'The moment that these figures are true for.') asOf!: Date;
  @MayHave(
    () => [EarlierClassType],
    'Oldest first, and included in the counts. Null unless these are the figures in one class of a student who was moved there.',
  )
  earlierClasses?: EarlierClassType[];
}

@ObjectType('CountingRules', { description: 'How a term counts attendance.' })
export class CountingRulesType {
  @Has(() => Int, 'From 1 to 100.') requiredPercentage!: number;
  @Has(() => Int, 'The lowest at which a shortage can be condoned.') condonablePercentage!: number;
  @Has(() => CountStartEnum, 'Where counting starts, for a student with no first day of their own.')
  countStart!: string;
  @Has(() => Boolean, 'Whether a session counts once for each of its periods.') weighByPeriods!: boolean;
  @Has(() => EffectEnum, 'What duty leave does.') dutyLeave!: string;
  @Has(() => EffectEnum, 'What medical leave does.') medicalLeave!: string;
  @Has(() => EffectEnum, 'What personal leave does.') personalLeave!: string;
}
