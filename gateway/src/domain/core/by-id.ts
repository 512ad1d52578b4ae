/** Indexes the rows of a batched read. An id that is missing was unknown, or not the actor's to see. */
export function byId<Row extends { id: string }>(rows: Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [row.id, row]));
}
