import { succeeding } from './client';
import { PASSWORD, unique } from './gateway';

export const inMay = (dayAndHour, minutes = '00') => `2030-05-${dayAndHour}:${minutes}:00+05:30`;

/** The figure that a student sees, such as 9/20. */
export async function fractionOf(student, taught) {
  const { attendedSessions, totalSessions } = (
    await succeeding(student.get(`/student/classes/${taught.id}/attendance`))
  ).statistics;
  return `${attendedSessions}/${totalSessions}`;
}

/** A college whose admin has made its professor, and makes its students, so that all are confirmed. */
export async function makeCollege(haazir) {
  const admin = await haazir.newAdmin();

  async function member(role, fields = {}) {
    const account = {
      name: unique('Member '),
      email: `${unique('member')}@example.edu`,
      password: PASSWORD,
      role,
      ...fields,
    };
    const { user } = await succeeding(admin.post('/admin/users', account));
    return { ...(await haazir.logIn(user.email)), ...user };
  }

  const professor = await member('professor');

  async function student(taught, fields = {}) {
    const made = await member('student', { rollNumber: unique('R'), ...fields });
    const { enrollment } = await succeeding(
      made.post('/student/classes/join', { joinCode: taught.joinCode }),
    );
    return { ...made, enrollmentId: enrollment.id };
  }

  const taught = await haazir.newClass(professor);

  /** A lecture of 50 minutes on a day of May 2030, such as `07T09`, recorded with these students present. */
  async function lecture(dayAndHour, present = [], { of = taught, periods = undefined } = {}) {
    const input = {
      startTime: inMay(dayAndHour),
      endTime: inMay(dayAndHour, '50'),
      periods,
      presentStudentIds: present.map(({ id }) => id),
    };
    return (await professor.act('sessionRecord', { classId: of.id, input }, 'session { id }')).session;
  }

  const grant = (to, kind, from, until, reason?) =>
    admin.attempt(
      'leaveGrant',
      {
        input: {
          rollNumbers: to.map(({ rollNumber }) => rollNumber),
          kind,
          startTime: inMay(from),
          endTime: inMay(until),
          details: 'Sample',
        },
        reason,
      },
      'grantedCount notFound',
    );

  return { admin, professor, member, student, taught, lecture, grant };
}

export const reportOf = async (professor, taught, query = '') =>
  (await succeeding(professor.get(`/prof/classes/${taught.id}/attendance?${query}`))).summary;
