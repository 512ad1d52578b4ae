import { addDays, weekdayOf, WEEKDAYS } from '@haazir/schema';
import { type Sql, sql } from '../../db/sql';

// Each date follows a timetable day, or none. A pattern says which, from its first day on, and single days say otherwise.

export interface Pattern {
  firstDay: string;
  /** The teaching weekdays, as digits from 0 for Monday. */
  weekdays: string;
  /** How many day orders there are. Null when each date follows its own weekday. */
  rotation: number | null;
  startsWith: number;
}

export interface EditedDay {
  day: string;
  follows: string | null;
  note: string | null;
  /** In a rotation: later days carry on from this one, so that a holiday loses no day order. */
  shifts: boolean;
}

export interface StoredCalendar {
  /** Earliest first. */
  patterns: Pattern[] | null;
  days: EditedDay[] | null;
}

/** Selects the `patterns` and `days` of the term with this id. */
export function storedCalendar(termId: Sql | string): Sql {
  return sql`select
    (select json_agg(json_build_object('firstDay', first_day, 'weekdays', weekdays, 'rotation', rotation, 'startsWith', starts_with) order by first_day)
     from calendar_pattern where term_id = ${termId}) as patterns,
    (select json_agg(json_build_object('day', day, 'follows', follows, 'note', note, 'shifts', shifts)) from calendar_day where term_id = ${termId}) as days`;
}

const MONDAY_TO_FRIDAY: Pattern = { firstDay: '', weekdays: '01234', rotation: null, startsWith: 1 };

export class Calendar {
  readonly edited: Map<string, EditedDay>;
  private readonly patterns: Pattern[];
  /** For each rotation, the day order that was due on each of its days so far, from 0. */
  private readonly orders = new Map<Pattern, { due: Map<string, number>; day: string; next: number }>();

  constructor(
    private readonly term: { firstDay: string | null; lastDay: string | null },
    { patterns, days }: StoredCalendar,
  ) {
    this.patterns = patterns ?? [];
    this.edited = new Map(days?.map((edited) => [edited.day, edited]));
  }

  has(day: string): boolean {
    return (this.term.firstDay ?? day) <= day && day <= (this.term.lastDay ?? day);
  }

  patternOn(day: string): Pattern {
    return this.patterns.findLast(({ firstDay }) => firstDay <= day) ?? MONDAY_TO_FRIDAY;
  }

  /** What the day would follow, had it not been edited. */
  usualOn(day: string): string | null {
    const [pattern, weekday] = [this.patternOn(day), weekdayOf(day)];
    if (!pattern.weekdays.includes(String(weekday))) return null;
    return pattern.rotation
      ? `Day ${(this.orderOn(day, pattern) % pattern.rotation) + 1}`
      : (WEEKDAYS[weekday] ?? null);
  }

  followsOn(day: string): string | null {
    if (!this.has(day)) return null;
    const edited = this.edited.get(day);
    return edited ? edited.follows : this.usualOn(day);
  }

  private orderOn(day: string, pattern: Pattern): number {
    const walk = this.orders.get(pattern) ?? {
      due: new Map<string, number>(),
      day: pattern.firstDay,
      next: pattern.startsWith - 1,
    };
    this.orders.set(pattern, walk);
    for (; walk.day <= day; walk.day = addDays(walk.day, 1)) {
      walk.due.set(walk.day, walk.next);
      const edited = this.edited.get(walk.day);
      if (edited?.shifts) walk.next = Number(edited.follows?.split(' ')[1] ?? walk.next);
      else if (pattern.weekdays.includes(String(weekdayOf(walk.day)))) walk.next++;
    }
    return walk.due.get(day) ?? 0;
  }
}
