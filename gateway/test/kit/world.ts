import { randomUUID } from 'node:crypto';
import { succeeding } from './client';
import { PASSWORD, typeCode, unique } from './gateway';

/** A college with a running lecture, and an outsider of every kind. */
export async function makeWorld(haazir) {
  const admin = await haazir.newAdmin();
  const { collegeId, collegeName } = admin;
  const professor = await haazir.register('professor', { collegeId });
  const coTeacher = await haazir.register('professor', { collegeId });
  await admin.act('userConfirm', { id: professor.id });
  async function newClass(fields = {}) {
    const made = await haazir.newClass(professor, fields);
    await professor.act('coTeacherAdd', { classId: made.id, input: { email: coTeacher.email } });
    return made;
  }
  const taught = await newClass({ autoApprove: false });
  const request = () => haazir.enrol(taught, { collegeId });
  const student = await request();
  await succeeding(professor.post(`/prof/enrollments/${student.enrollmentId}/approve`));
  const session = await haazir.newSession(professor, taught);
  await succeeding(typeCode(student, session));

  const subjectInput = () => ({ name: 'Physics', code: unique('PH'), description: 'Waves', credits: 4 });
  const account = () => ({
    name: 'New Person',
    email: `${unique('new')}@example.edu`,
    password: PASSWORD,
    role: 'student',
  });
  // Years ahead, so that new classes still go to the present term.
  const termInput = () => ({ name: unique('Term '), firstDay: '2040-01-01', lastDay: '2040-04-30' });
  async function newDepartment() {
    const department = unique('Department ');
    await succeeding(admin.post('/admin/users', { ...account(), department }));
    return (await admin.ask('{ departments(first: 500) { nodes { id name } } }')).nodes.find(
      ({ name }) => name === department,
    );
  }
  const waitingAdmin = () => haazir.register('college_admin', { collegeName });
  return {
    admin,
    professor,
    student,
    taught,
    session,
    collegeId,
    request,
    subjectInput,
    account,
    waitingAdmin,
    termInput,
    newDepartment,
    newTerm: async () => (await admin.act('termCreate', { input: termInput() }, 'term { id }')).term,
    otherProfessor: await haazir.register('professor', { collegeId }),
    otherStudent: await haazir.register('student', { collegeId }),
    otherAdmin: await haazir.newAdmin(),
    classInput: {
      subjectName: 'Algorithms',
      subjectCode: 'CS301',
      collegeName: 'Sample College',
      autoApprove: false,
    },
    times: () => ({ startTime: haazir.clock.in(30), endTime: haazir.clock.in(60) }),
    rollInput: (classId, absentStudentIds = []) => ({
      key: randomUUID(),
      classId,
      startTime: haazir.clock.in(0),
      endTime: haazir.clock.in(1),
      absentStudentIds,
    }),
    newSubject: async () => (await succeeding(admin.post('/admin/subjects', subjectInput()))).subject,
    newClass,
    coTeacher,
    figureSheet: () => Buffer.from('Roll No,Subject Code,Held,Attended,As Of\nNobody,CS201,10,9,2030-05-01'),
    leave: () => ({
      kind: 'duty',
      startTime: haazir.clock.in(-6000),
      endTime: haazir.clock.in(-5000 + Number(unique(''))),
      details: 'Hockey',
    }),
    classSheet: () =>
      Buffer.from(`Subject Code,Subject Name,Professor Email\n${unique('EL')},Elective,${professor.email}`),
    newConfirmed: async () => (await succeeding(admin.post('/admin/users', account()))).user,
    peopleSheet: () => Buffer.from(`Name,Email\nNew Person,${account().email}`),
    slotInput: () => ({ day: 'Monday', starts: '14:00', ends: '15:00' }),
    bellsInput: () => ({ name: unique('Bells '), periods: [{ name: '1', starts: '09:00', ends: '10:00' }] }),
    timetableSheet: () => Buffer.from('Day,From,To,Subject Code\nFriday,9:00,10:00,NONE1'),
    /** One that is running, in a class and a room of its own. */
    async newLecture() {
      const input = { day: '2030-05-20', starts: '09:00', ends: '10:00', room: unique('Room ') };
      return (await professor.act('lectureAdd', { classId: (await newClass()).id, input }, 'lecture { id }'))
        .lecture;
    },
    newMember: () => haazir.register('student', { collegeId }),
    /** In a class of its own, so that the main class's figures stay as they are. */
    newSession: async () => haazir.newSession(professor, await newClass()),
  };
}
