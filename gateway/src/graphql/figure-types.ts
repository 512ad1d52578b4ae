import { Field, Float, Int, ObjectType, Root } from 'type-graphql';
import { Has, MayHave } from './kit/decorators';
import { CountStartEnum, DateTime, EffectEnum, StandingEnum } from './kit/scalars';
import { type CountingRules, describeRules } from '@haazir/schema';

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
  @Has(() => Int, 'present - latesAsAbsent + leaveAsPresent + broughtAttended.') attendedSessions!: number;
  @Has(() => Int, 'held - excused - leaveLeftOut + broughtTotal.') totalSessions!: number;
  @Has(
    () => Int,
    'The nearest whole number, but never rounded up to 50, 60, 75, 80, 100 or the requirement, unless the term rounds before comparing. It is 0 for 0 of 0.',
  )
  percentage!: number;
  @Has(() => Int, 'Sessions that have started since counting began.') held!: number;
  @Has(() => Int, 'Those marked present or late.') present!: number;
  @Has(() => Int, 'Those marked excused.') excused!: number;
  @Has(() => Int, 'Those on leave that counts as present.') leaveAsPresent!: number;
  @Has(() => Int, 'Those on leave that is not counted.') leaveLeftOut!: number;
  @Has(() => Int, 'Those on leave that stays absent.') leaveAsAbsent!: number;
  @Has(() => Int, 'The total that was imported, or that a move of release 1.0.0 carried.')
  broughtTotal!: number;
  @Has(() => Int, 'How many of those were attended.') broughtAttended!: number;
  @Has(() => Boolean, 'Whether figures brought forward are left out, because the dates would split them.')
  broughtForwardLeftOut!: boolean;
  @Has(() => Int, "The term's requirement here, or the student's own.") requiredPercentage!: number;
  @Has(() => Int, 'The lowest that is condonable here.') condonablePercentage!: number;
  @Has(() => Int, 'The absences that lates have made.') latesAsAbsent!: number;
  @Has(() => Int, 'The part of leaveAsAbsent that is duty leave beyond the cap.') dutyLeaveOverCap!: number;
  @Has(() => Boolean, 'Whether the counts are of half-days. Leave is then among present, excused or absent.')
  inHalfDays!: boolean;
  @MayHave(() => Float, "By the term's slabs. Null when it has none, with no sessions, and overall.")
  internalMarks?: number;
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
  @Has(() => Int, 'What is required overall. At 0, the same as in a subject.') overallPercentage!: number;
  @Has(
    () => Int,
    'The lowest that is condonable overall. At 0, as far below the requirement as in a subject.',
  )
  overallCondonablePercentage!: number;
  @Has(() => Boolean, "Whether a subject's practical classes are judged apart from its theory.")
  practicalsApart!: boolean;
  @Has(() => Int, 'The most duty leave that counts in one class. 0 for no cap.') dutyLeaveCap!: number;
  @Has(() => Boolean, 'Whether 74.5% meets 75%.') roundsBeforeComparing!: boolean;
  @Has(() => Boolean, 'Whether the overall figure is in half-days.') countsHalfDays!: boolean;
  @Has(() => String, 'When the second half-day starts, as HH:MM.') afternoonStarts!: string;
  @Has(() => Int, 'How many lates in one class count as an absence. 0 for never.') latesPerAbsence!: number;
  @Has(() => Int, 'How many condonations one student may have, in all terms. 0 for any number.')
  condonationCap!: number;
  @Has(
    () => String,
    'Internal marks, each as a least percentage and its marks, such as `90=5, 85=4`. Empty for none.',
  )
  markSlabs!: string;
  @Field(() => String, { description: 'All of them, in sentences.' })
  description(@Root() rules: CountingRules): string {
    return describeRules(rules);
  }
}
