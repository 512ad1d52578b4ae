// Sample data.

export interface Course {
  name: string;
  code: string;
  description: string;
  credits: number;
  /** An index into the professors, of whom the first is the one to play. */
  professor: number;
  /** The first student and the one after the last. */
  students: [number, number];
  /** Monday is 1. */
  weekdays: number[];
  hour: number;
  periods?: number;
  room?: string;
  /** How many of its latest lectures nobody took attendance in. */
  forgotten?: number;
  label?: { department: string; section?: string };
  /** How often the student to play comes, so that their dashboard shows every band. */
  playedStudentComes?: number;
}

export const STUDENT_COUNT = 200;

const course = (
  [code, name, description, credits]: [string, string, string, number],
  rest: Omit<Course, 'code' | 'name' | 'description' | 'credits'>,
): Course => ({ code, name, description, credits, ...rest });

export const COURSES = [
  course(['CS201', 'Data Structures', 'Lists, trees, graphs and hashing.', 4], {
    professor: 0,
    students: [0, 116],
    weekdays: [1, 3, 5],
    hour: 9,
    room: 'LH-1',
    playedStudentComes: 0.92,
  }),
  course(['CS305', 'Database Systems', 'The relational model, SQL and transactions.', 3], {
    professor: 0,
    students: [120, 200],
    weekdays: [2, 4],
    hour: 11,
    room: 'LH-2',
    forgotten: 1,
  }),
  course(['MA204', 'Discrete Mathematics', 'Logic, counting and graph theory.', 4], {
    professor: 1,
    students: [0, 120],
    weekdays: [1, 2, 4],
    hour: 10,
    room: 'LH-1',
    playedStudentComes: 0.8,
  }),
  course(['EC210', 'Digital Electronics', 'Gates, flip-flops and state machines.', 3], {
    professor: 2,
    students: [0, 60],
    label: { department: 'CSE', section: 'A' },
    weekdays: [2, 5],
    hour: 14,
    periods: 2,
    room: 'Electronics Lab',
    playedStudentComes: 0.65,
  }),
  course(['EC210', 'Digital Electronics', 'Gates, flip-flops and state machines.', 3], {
    professor: 2,
    students: [60, 120],
    label: { department: 'CSE', section: 'B' },
    weekdays: [1, 4],
    hour: 14,
    periods: 2,
    room: 'Electronics Lab',
  }),
  course(['HS102', 'Professional Communication', 'Writing and speaking at work.', 2], {
    professor: 3,
    students: [0, 200],
    weekdays: [3],
    hour: 15,
    room: 'Main Hall',
    playedStudentComes: 0.45,
  }),
  course(['CS310', 'Operating Systems', 'Processes, memory and file systems.', 4], {
    professor: 1,
    students: [120, 200],
    weekdays: [1, 3, 5],
    hour: 12,
    room: 'LH-2',
    forgotten: 3,
  }),
];

/** Those of the closed term, which one section took. */
export const PAST_COURSES = [
  course(['CS102', 'Programming in C', '', 4], {
    professor: 0,
    students: [0, 60],
    weekdays: [1, 4],
    hour: 9,
    playedStudentComes: 0.85,
  }),
  course(['MA102', 'Linear Algebra', '', 4], {
    professor: 1,
    students: [0, 60],
    weekdays: [2, 5],
    hour: 10,
    playedStudentComes: 0.75,
  }),
];
