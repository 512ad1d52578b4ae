import { succeeding } from './kit/client';
import { MINUTE, start } from './kit/gateway';
import { readQr } from './kit/qr';

test('a professor takes attendance over REST, and it is all there after a restart', async () => {
  const first = await start();
  const admin = await first.register('college_admin', { collegeName: 'Sample College' });
  const { colleges } = await succeeding(first.nobody.get('/auth/colleges'));
  const collegeId = colleges[0]._id;
  const professor = await first.register('professor', { collegeId });
  const taught = await first.newClass(professor, { autoApprove: false });

  const [scanner, typist, absentee] = [
    await first.enrol(taught, { name: 'Asha', email: 'asha@example.edu', collegeId }),
    await first.enrol(taught, { name: 'Bala', email: 'bala@example.edu', collegeId }),
    await first.enrol(taught, { name: 'Chitra', email: 'chitra@example.edu', collegeId }),
  ];
  for (const { enrollmentId } of [scanner, typist, absentee])
    await succeeding(professor.post(`/prof/enrollments/${enrollmentId}/approve`));

  const session = await first.newSession(professor, taught);
  first.clock.advance(MINUTE);
  await succeeding(scanner.post('/attendance/mark', { qrToken: readQr(session.qrImageBase64).text }));
  await succeeding(typist.post('/attendance/mark-code', { passCode: session.passCode }));
  await succeeding(professor.post(`/prof/sessions/${session.id}/end`));
  await first.stop();

  const second = await start({ database: first.place, clock: first.clock });
  const csv = await second.as(professor.token).get(`/prof/classes/${taught.id}/export.csv`);
  expect(csv.text).toBe(
    '\uFEFFRoll Number,Name,Email,Attended,Total Sessions,Percentage\r\n,Asha,asha@example.edu,1,1,100\r\n,Bala,bala@example.edu,1,1,100\r\n,Chitra,chitra@example.edu,0,1,0\r\n',
  );
  expect((await second.as(typist.token).get(`/student/classes/${taught.id}/attendance`)).body).toMatchObject({
    statistics: { attendedSessions: 1, totalSessions: 1, percentage: 100 },
    attendanceHistory: [
      { sessionId: session.id, attended: true, markedAt: '2030-05-20T03:31:00.000Z', state: 'ended' },
    ],
  });
  expect((await second.as(admin.token).get('/admin/dashboard')).body.stats).toEqual({
    totalProfessors: 1,
    totalStudents: 3,
    totalClasses: 1,
    totalSubjects: 0,
    totalSessions: 1,
  });
});
