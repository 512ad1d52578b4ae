import { type PageQuery, useHost, useShelf, useUnanswered } from '@haazir/shell/sdk';
import {
  Banner,
  ButtonLink,
  Card,
  formatDateTime,
  formatTime,
  localDay,
  Muted,
  Option,
  plural,
  RowList,
} from '@haazir/shell/ui';
import { ListChecks } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { corrected, drafts } from './draft';
import { type RollList, useKeptLists, useRollLists } from './kept-lists';

const pathOf = (classId: string) => `/professor/classes/${classId}/roll`;

/** Keeps the lists on the phone, and fetches them again when `version`, which stands for who is in them, changes. */
export function KeepLists({ version }: { version: string }) {
  const { reload } = useRollLists().query;
  const fetchedFor = useRef(version);
  useEffect(() => {
    if (fetchedFor.current !== version) reload();
    fetchedFor.current = version;
  }, [version, reload]);
  return null;
}

/** Rolls that were begun on this device, and not saved. */
export function RollsInProgress() {
  const lists = useKeptLists();
  return useShelf(drafts, useHost().user.id)?.map(({ id, begunAt, clock }) => {
    const list = lists?.find((each) => each.id === id);
    return (
      begunAt &&
      list && (
        <Banner key={id} type="warning" action={<ButtonLink to={pathOf(id)}>Continue</ButtonLink>}>
          The roll for {list.name}, begun on {formatDateTime(corrected(begunAt, clock))}, has not been saved.
        </Banner>
      )
    );
  });
}

/** In place of a page that the server has not answered: the classes whose rolls can be called all the same. */
export function KeptClasses({ query, classId }: { query: PageQuery<unknown>; classId?: string }) {
  const lists = useKeptLists(classId) ?? [];
  const [today] = useState(() => localDay(corrected()));
  if (!useUnanswered(query) || !lists[0]) return null;
  const timesOf = ({ lectures }: RollList) =>
    lectures.map(({ startTime }) => startTime).filter((startTime) => localDay(startTime) === today);
  const order = (list: RollList) => `${timesOf(list)[0] ?? 'later'} ${list.name}`;
  return (
    <Card
      title="No connection, but you can call the roll"
      footer={<Muted>These lists are from {formatDateTime(lists[0].asOf)}.</Muted>}
      flush
    >
      <RowList>
        {[...lists]
          .sort((one, other) => order(one).localeCompare(order(other)))
          .map((list) => {
            const times = timesOf(list).map((startTime) => formatTime(startTime));
            const facts = [list.subjectCode, plural(list.students.length, 'student')];
            if (times.length > 0) facts.push(`Today at ${times.join(', ')}`);
            return (
              <Option key={list.id} title={list.name} about={facts.join(' · ')}>
                <ButtonLink icon={ListChecks} to={pathOf(list.id)}>
                  Call the Roll
                </ButtonLink>
              </Option>
            );
          })}
      </RowList>
    </Card>
  );
}
