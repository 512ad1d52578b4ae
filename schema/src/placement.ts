export interface Placement {
  department?: string | null;
  batch?: number | null;
  section?: string | null;
  group?: string | null;
}

/** Such as "CSE 2029, Section A, Group A1". Empty when nothing is set. */
export function placementLabel({ department, batch, section, group }: Placement): string {
  const cohort = [department, batch].filter(Boolean).join(' ');
  return [cohort, section && `Section ${section}`, group && `Group ${group}`].filter(Boolean).join(', ');
}

/** What a class is called wherever it is named, so that two sections of one subject are never confused. */
export function className(named: Placement & { subjectName: string }): string {
  const label = placementLabel(named);
  return label ? `${named.subjectName} (${label})` : named.subjectName;
}
