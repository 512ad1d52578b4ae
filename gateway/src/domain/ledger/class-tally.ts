import { DateRange, DEFAULT_RULES, zoneOf } from '@haazir/schema';
import type { Term } from '../../db/entities/term';
import { add, Counts, Figures, limitedFigures, noCounts, Sum } from './figures';
import { ClassSums, Particulars } from './sums';
import { asOfRange, broughtWithin } from './within-dates';

export interface Tallied {
  id: string;
  classId: string;
  studentId: string;
  term: Term | undefined;
  /** When the student was moved out, or left. */
  endedAt: Date | null;
  /** The enrolment whose figures include these. */
  movedToId: string | null;
  /** Whether any session of its own class counts. */
  hasPlaces: boolean;
  figures: Figures;
}

/** One class's counted enrolments. Figures are made on asking, since a college's would be slow to keep. */
export class ClassTally {
  readonly classId: string;
  readonly studentIds: string[];

  private readonly asOf: Date;
  private readonly reachOf: ReturnType<typeof broughtWithin>;
  private readonly particulars: Map<string, Particulars>;
  private readonly unstoredAt: Map<string, number>;
  private readonly adjustments = new Map<string, Sum[]>();
  /** Those who were moved here, with their earlier classes added. */
  private readonly movedIn = new Map<number, Tallied>();

  constructor(
    private readonly sums: ClassSums,
    private readonly term: Term | undefined,
    range: DateRange,
    now: Date,
  ) {
    this.classId = sums.classId;
    this.studentIds = sums.studentIds.split(',');
    this.asOf = asOfRange(range, now, term);
    this.reachOf = broughtWithin(range, zoneOf(term));
    this.particulars = new Map(sums.particulars?.map((own) => [own.studentId, own]));
    this.unstoredAt = new Map(
      sums.unstored?.studentIds.split(',').map((studentId, index) => [studentId, index]),
    );
    for (const [studentId, outcome, sum] of sums.adjustments ?? [])
      this.adjustments.set(studentId, [...(this.adjustments.get(studentId) ?? []), { outcome, sum }]);
  }

  /** Whether these figures are included in another class's. */
  isMovedOut(index: number): boolean {
    return (
      this.particulars.size > 0 && Boolean(this.particulars.get(this.studentIds[index] ?? '')?.movedToId)
    );
  }

  /** Those who were moved here. What is changed in them stays. */
  keepMovedIn(): Tallied[] {
    if (this.particulars.size === 0) return [];
    for (const [index, studentId] of this.studentIds.entries()) {
      const own = this.particulars.get(studentId);
      if (own?.wasMoved && !own.movedToId) this.movedIn.set(index, this.at(index));
    }
    return [...this.movedIn.values()];
  }

  all(): Tallied[] {
    return this.studentIds.map((_studentId, index) => this.at(index));
  }

  at(index: number): Tallied {
    const kept = this.movedIn.get(index);
    if (kept) return kept;
    const { sums, term, classId } = this;
    const [rules, studentId] = [term ?? DEFAULT_RULES, this.studentIds[index] ?? ''];
    const counts = noCounts();
    counts.held = sums.held;
    addMarks(counts, sums.stored, index);
    addMarks(counts, sums.unstored, this.unstoredAt.get(studentId));
    for (const sum of this.adjustments.get(studentId) ?? []) add(counts, sum, rules);

    const own = this.particulars.get(studentId);
    const brought =
      own?.broughtUntil && own.broughtTotal > 0 ? this.reachOf(new Date(own.broughtUntil)) : 'none';
    if (own && brought === 'whole')
      Object.assign(counts, { broughtTotal: own.broughtTotal, broughtAttended: own.broughtAttended });
    return {
      id: sums.ids.slice(index * ID_WIDTH, (index + 1) * ID_WIDTH - 1),
      classId,
      studentId,
      term,
      endedAt: own?.endedAt ? new Date(own.endedAt) : null,
      movedToId: own?.movedToId ?? null,
      hasPlaces: counts.held > 0,
      figures: limitedFigures(counts, rules, this.asOf, brought === 'split', own?.requirement ?? undefined),
    };
  }
}

/** A UUID and a comma. */
const ID_WIDTH = 37;

function addMarks(counts: Counts, sums: ClassSums['stored'], index: number | undefined): void {
  if (!sums || index === undefined) return;
  counts.present += sums.attended[index] ?? 0;
  counts.excused += sums.excused[index] ?? 0;
}
