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

/** What two spellings of one department share: C.S.E. is CSE. */
export function departmentKey(name: string): string {
  return name.replace(/[\s.]/g, '').toLowerCase();
}

/** The same for a section or a group, where 1.1 is not 11. */
export function labelKey(label: string): string {
  return label.replace(/\s/g, '').replace(/\.$/, '').toLowerCase();
}

function keysOf({ department, batch, section, group }: Placement) {
  return [
    department && departmentKey(department),
    batch,
    section && labelKey(section),
    group && labelKey(group),
  ].map((key) => key || null);
}

export function placementKey(placed: Placement): string {
  return JSON.stringify(keysOf(placed));
}

/** Whether someone or something is where every filled part of the label says. */
export function fits(placed: Placement, label: Placement): boolean {
  const keys = keysOf(placed);
  return keysOf(label).every((key, index) => key === null || key === keys[index]);
}

/** Just these four fields, of anything that has them. */
export function placementOf({ department = null, batch = null, section = null, group = null }: Placement) {
  return { department, batch, section, group };
}
