import { type MarkStatus, MINUTE, SECOND } from '@haazir/schema';
import { lastClockReading, sendWhenPossible } from '@haazir/shell/sdk';
import { type Draft, savedRolls } from './draft';
import type { RollList } from './kept-lists';

const SUBMIT_ROLL = `mutation SubmitRoll(
  $key: String!, $classId: ID!, $lectureId: ID, $startTime: DateTime!, $endTime: DateTime!, $periods: Int,
  $absent: [ID!]!, $late: [ID!], $excused: [ID!], $present: [ID!], $called: [ID!], $amends: Boolean
) {
  result: rollSubmit(input: {
    key: $key, classId: $classId, lectureId: $lectureId, startTime: $startTime, endTime: $endTime, periods: $periods,
    absentStudentIds: $absent, lateStudentIds: $late, excusedStudentIds: $excused, presentStudentIds: $present,
    calledStudentIds: $called, amends: $amends
  }) { userErrors { message } }
}`;

/** One that is saved hours after it was called must not reach into the sessions in between. */
const LONGEST = 15 * MINUTE;

/** Hands a roll to the shell, which sends it when it can. */
export async function saveRoll(userId: string, list: RollList, draft: Draft, periods: number): Promise<void> {
  const { key, marks, lectureId, amends, begunAt = Date.now(), clock = lastClockReading() } = draft;
  const called = list.students.map(({ id }) => id);
  const those = (status: MarkStatus) =>
    called.filter(
      (id) => (amends ? marks[id] !== amends[id] && (marks[id] ?? 'present') : marks[id]) === status,
    );
  await sendWhenPossible(userId, {
    id: key,
    noun: 'roll',
    label: `${amends ? 'A correction to the' : 'The'} roll for ${list.name}`,
    mutation: SUBMIT_ROLL,
    variables: {
      key,
      classId: list.id,
      lectureId,
      periods,
      called,
      amends: amends !== undefined,
      absent: those('absent'),
      late: those('late'),
      excused: those('excused'),
      present: those('present'),
    },
    moments: {
      startTime: begunAt,
      endTime: begunAt + Math.min(Math.max(Date.now() - begunAt, SECOND), LONGEST),
    },
    clock,
  });
  await savedRolls.put(userId, {
    id: list.id,
    key,
    className: list.name,
    begunAt,
    clock,
    lectureId,
    studentIds: called,
    marks,
  });
}
