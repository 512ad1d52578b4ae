import { succeeding } from './client';
import { inMay, makeCollege } from './college';
import { delimited, upload } from './sheets';

export const HEADER = ['Day', 'From', 'To', 'Subject Code', 'Section', 'Room'];

const inIndia = (instant) => new Date(Date.parse(instant) + 19_800_000).toISOString();

/** Such as "20 09:00-10:00 CS201 planned", for a day of May 2030. */
export const brief = ({ startTime, endTime, state, class: { subjectCode, section } }) =>
  `${inIndia(startTime).slice(8, 16).replace('T', ' ')}-${inIndia(endTime).slice(11, 16)} ${subjectCode}${section ? `/${section}` : ''} ${state}`;

export async function lecturesOf(caller, from, to = from, fields = '') {
  const { nodes } = await caller.ask(
    `{ lectures(from: "2030-05-${from}", to: "2030-05-${to}", first: 500) { nodes { id startTime endTime periods room state session { id } class { id subjectCode section } ${fields} } } }`,
  );
  return nodes;
}

/** A college whose term runs from Monday 13 to Friday 31 May 2030, at 8:00 on Monday the 20th. Its one class is CS201. */
export async function makeTimetable(haazir, rows = []) {
  haazir.clock.set(inMay('20T08'));
  const college = await makeCollege(haazir);
  const { admin, taught, professor } = college;
  const { termId } = taught;
  await admin.act('termUpdate', {
    id: termId,
    input: { name: 'Term', firstDay: '2030-05-13', lastDay: '2030-05-31' },
  });
  const attempt = (file, query = '') =>
    upload(
      admin,
      `/admin/timetable/import?termId=${termId}`,
      Array.isArray(file) ? delimited([HEADER, ...file]) : file,
      query,
    );
  const send = (file, query?) => succeeding(attempt(file, query));
  async function newClass(
    subjectCode,
    label = {},
    teacher = professor,
    subjectName = `Subject ${subjectCode}`,
  ) {
    const made = await haazir.newClass(teacher, { subjectCode, subjectName });
    await admin.act('classSetLabel', { id: made.id, input: label });
    return made;
  }
  if (rows.length > 0) await send(rows);
  return {
    ...college,
    termId,
    attempt,
    send,
    newClass,
    week: async (from, to?, caller = admin) => (await lecturesOf(caller, from, to)).map(brief),
    at: (dayAndHour, minutes?) => haazir.clock.set(inMay(dayAndHour, minutes)),
    slots: async (on = '2030-05-20') =>
      (
        await admin.ask(
          `{ slots(termId: "${termId}", on: "${on}") { nodes { id day starts ends periods room clashes class { subjectCode } } } }`,
        )
      ).nodes,
  };
}
