import { randomUUID } from 'node:crypto';

export const PASSWORD = 'correct horse';

/** Sets a scene over REST, so that a test spends the browser on what it is about. */
export function apiOf(server) {
  async function call(method, path, caller?, body?) {
    const headers = {
      'content-type': 'application/json',
      ...(caller && { authorization: `Bearer ${caller.token}` }),
    };
    const response = await fetch(server.url + path, { method, headers, body: body && JSON.stringify(body) });
    if (!response.ok)
      throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  const register = (role, fields = {}) =>
    call('POST', '/auth/register', undefined, {
      name: 'Sample Person',
      email: `${randomUUID()}@example.edu`,
      password: PASSWORD,
      role,
      ...fields,
    });

  async function enrol(taught, fields = {}) {
    const student = await register('student', fields);
    return { ...student, ...(await call('POST', '/student/classes/join', student, taught)) };
  }

  async function newClass(professor, fields = {}) {
    const input = {
      subjectName: 'Data Structures',
      subjectCode: 'CS201',
      collegeName: 'Sample College',
      autoApprove: true,
      ...fields,
    };
    return (await call('POST', '/prof/classes', professor, input)).class;
  }

  async function newSession(professor, taught, { after = 0, lasting = 600_000, ...fields } = {}) {
    const start = server.now() + after;
    const times = {
      startTime: new Date(start).toISOString(),
      endTime: new Date(start + lasting).toISOString(),
    };
    return (await call('POST', `/prof/classes/${taught.id}/sessions`, professor, { ...times, ...fields }))
      .session;
  }

  async function lecture(sessionFields = {}, classFields = {}) {
    const professor = await register('professor');
    const taught = await newClass(professor, classFields);
    const student = await enrol(taught, { name: 'Asha Rao' });
    return { professor, taught, student, session: await newSession(professor, taught, sessionFields) };
  }

  /** A mutation that must succeed, written as its call. */
  async function act(caller, mutation, selection = '') {
    const { data, errors } = await call('POST', '/graphql', caller, {
      query: `mutation { result: ${mutation} { ${selection} userErrors { message } } }`,
    });
    if (errors || data.result.userErrors.length > 0) throw new Error(JSON.stringify(errors ?? data.result));
    return data.result;
  }

  /** A college with a class, whose professor and students its admin has made. */
  async function college(names = ['Asha Rao', 'Bala Nair']) {
    const admin = await register('college_admin', { collegeName: `College ${randomUUID().slice(0, 8)}` });
    async function member(role, fields = {}) {
      const account = {
        name: 'Sample Person',
        email: `${randomUUID()}@example.edu`,
        password: PASSWORD,
        role,
        ...fields,
      };
      await call('POST', '/admin/users', admin, account);
      return call('POST', '/auth/login', undefined, account);
    }
    const professor = await member('professor');
    const taught = await newClass(professor);
    const students = [];
    for (const [index, name] of names.entries()) {
      students.push(await member('student', { name, rollNumber: `R${index + 1}` }));
      await call('POST', '/student/classes/join', students[index], taught);
    }
    return { admin, professor, taught, students, member };
  }

  const attended = async (student, taught) =>
    (await call('GET', `/student/classes/${taught.id}/attendance`, student)).statistics.attendedSessions;

  return { act, college, attended, call, register, enrol, newClass, newSession, lecture };
}
