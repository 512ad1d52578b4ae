import { noteServerTime, shelf, useHost, useShelf, useWholeList } from '@haazir/shell/sdk';
import { useEffect, useEffectEvent } from 'react';
import { graphql } from '../../../generated';
import type { RollListsQuery } from '../../../generated/graphql';

const ROLL_LISTS = graphql(`
  query RollLists($classId: ID, $after: String) {
    serverTime
    rollLists(classId: $classId, first: 100, after: $after) {
      nodes {
        class {
          id
          name
          subjectCode
        }
        students {
          id
          name
          rollNumber
          away {
            startTime
            endTime
          }
        }
        lectures {
          id
          startTime
          endTime
        }
        lastSession {
          startTime
          absentStudentIds
        }
      }
    }
  }
`);

type Fetched = RollListsQuery['rollLists']['nodes'][number];
export type Student = Fetched['students'][number];

/** A class's list. The phone's copy has no `lastSession`: it holds nobody's attendance. */
export interface RollList
  extends Pick<Fetched, 'students' | 'lectures'>, Partial<Pick<Fetched, 'lastSession'>> {
  id: string;
  name: string;
  subjectCode: string;
  asOf: string;
}

const keptLists = shelf<RollList>('roll-lists', 'copies');

export function useKeptLists(classId?: string): RollList[] | undefined {
  return useShelf(keptLists, useHost().user.id)?.filter(({ id }) => !classId || id === classId);
}

/** The professor's lists, or one class's: from the server, and until it answers, from the phone. What arrives is kept. */
export function useRollLists(classId?: string) {
  const { user } = useHost();
  const query = useWholeList(ROLL_LISTS, { classId }, (data) => data.rollLists);
  const kept = useKeptLists(classId);
  const asOf = query.data?.serverTime;
  const fetched =
    asOf === undefined
      ? undefined
      : query.nodes.map(({ class: { id, name, subjectCode }, students, lectures, lastSession }) => ({
          id,
          name,
          subjectCode,
          asOf,
          students,
          lectures,
          lastSession,
        }));

  const keep = useEffectEvent(async (serverTime: string) => {
    noteServerTime(serverTime);
    const lists = (fetched ?? []).map((list) => ({ ...list, lastSession: undefined }));
    const before = (await keptLists.all(user.id)).filter(({ id }) => !classId || id === classId);
    await keptLists.put(user.id, ...lists);
    await keptLists.remove(
      user.id,
      ...before.flatMap(({ id }) => (lists.some((list) => list.id === id) ? [] : id)),
    );
  });
  const arrivedAt = !query.loading && !query.failed && asOf;
  useEffect(() => {
    if (arrivedAt) keep(arrivedAt).catch(console.warn);
  }, [arrivedAt]);

  const lists: RollList[] | undefined = fetched ?? kept;
  return { query, lists };
}
