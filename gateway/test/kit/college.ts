import { succeeding } from './client';
import { PASSWORD, unique } from './gateway';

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

  return { admin, professor, member, student, taught: await haazir.newClass(professor) };
}

export const reportOf = async (professor, taught, query = '') =>
  (await succeeding(professor.get(`/prof/classes/${taught.id}/attendance?${query}`))).summary;
