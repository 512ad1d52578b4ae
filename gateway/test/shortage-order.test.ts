import { parse } from 'csv-parse/sync';
import { makeCollege } from './kit/college';
import { shared } from './kit/gateway';

const haazir = shared();
let admin;

// In CS201 and MA101: Chitra has 2/2 and 0/3, asha 1/2 and 3/3, Bala 0/2 alone, and Deepa has no class.
beforeAll(async () => {
  const college = await makeCollege(haazir);
  const maths = await haazir.newClass(college.professor, { subjectName: 'Calculus', subjectCode: 'MA101' });
  const chitra = await college.student(college.taught, { name: 'Chitra', rollNumber: 'R2' });
  const asha = await college.student(college.taught, { name: 'asha', rollNumber: 'R10' });
  await college.student(college.taught, { name: 'Bala', rollNumber: 'R11' });
  await college.member('student', { name: 'Deepa', rollNumber: 'R1' });
  for (const each of [chitra, asha]) await each.post('/student/classes/join', maths);
  await college.lecture('06T09', [chitra, asha]);
  await college.lecture('07T09', [chitra]);
  for (const day of ['06', '07', '08']) await college.lecture(`${day}T11`, [asha], { of: maths });
  admin = college.admin;
});

test.each([
  [{}, 'Deepa Chitra asha Bala'],
  [{ orderBy: 'rollNumber', descending: true }, 'Bala asha Chitra Deepa'],
  [{ orderBy: 'name' }, 'asha Bala Chitra Deepa'],
  [{ orderBy: 'overall' }, 'Bala Chitra asha Deepa'],
  [{ orderBy: 'overall', descending: true }, 'asha Chitra Bala Deepa'],
  [{ orderBy: 'subject', subjectCode: 'cs201' }, 'Bala asha Chitra Deepa'],
  [{ orderBy: 'subject', subjectCode: 'MA101', descending: true }, 'asha Chitra Deepa Bala'],
  [{ orderBy: 'subject' }, 'Chitra Bala asha Deepa'],
])('sorted by %j, its pages and its file read %s', async (order, names) => {
  const page = (after?) =>
    admin.ask(
      `query ($orderBy: ShortageOrder, $subjectCode: String, $descending: Boolean, $after: String) {
        shortage(orderBy: $orderBy, subjectCode: $subjectCode, descending: $descending, first: 2, after: $after) { nodes { student { name } } pageInfo { endCursor } } }`,
      { ...order, after },
    );
  const first = await page();
  const paged = [...first.nodes, ...(await page(first.pageInfo.endCursor)).nodes];
  expect(paged.map(({ student }) => student.name).join(' ')).toBe(names);
  const { bytes } = await admin.get(`/admin/shortage.csv?${new URLSearchParams(order)}`);
  expect(
    parse(bytes, { bom: true, columns: true })
      .map((row) => row.Name)
      .join(' '),
  ).toBe(names);
});
