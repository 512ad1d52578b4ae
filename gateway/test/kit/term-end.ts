// For a world of `makeWorld`.

/** Through a day before any of its sessions. */
export async function newPublication({ admin, taught }) {
  const input = { termId: taught.termId, through: '2030-01-01' };
  return (await admin.act('listPublish', { input }, 'publication { id }')).publication.id;
}

/** The student's, waiting for a head. It is stored directly, since applying needs a shortage. */
export async function newCondonation(haazir, { student, taught }, state = 'applied') {
  await haazir.sql('delete from condonation where student_id = ?', [student.id]);
  const [{ id }] = await haazir.sql(
    `insert into condonation values (gen_random_uuid(), now(), ?, ?, 'medical', 'Typhoid', ?, '["CS201"]') returning id`,
    [taught.termId, student.id, state],
  );
  return id;
}

export async function newObjection(world) {
  const input = { subjectCode: 'CS201', details: 'The 9th is wrong' };
  const made = await world.student.act(
    'objectionCreate',
    { publicationId: await newPublication(world), input },
    'objection { id }',
  );
  return made.objection.id;
}
