import { formatDay, isDay, rotationDays, timetableDays } from '@haazir/schema';
import { adminPath, useCan, usePageQuery, useWholeList } from '@haazir/shell/sdk';
import {
  Banner,
  Button,
  ButtonLink,
  Card,
  Choice,
  DayFilter,
  EmptyState,
  Loaded,
  Muted,
  Row,
  useUrlParam,
} from '@haazir/shell/ui';
import { CalendarDays, Plus, Printer } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { WeekChoicesQuery } from '../../../generated/graphql';
import { SlotDialog, type SlotDraft } from './slot-dialog';
import { CHOICES, type Classes, KINDS, type View, viewsOf } from './week-choices';
import { WeekGrid } from './week-grid';

const SLOTS = graphql(`
  query WeekSlots($termId: ID!, $on: Day, $section: PlacementInput, $professorId: ID, $room: String) {
    termCalendar(termId: $termId, on: $on) {
      weekdays
      rotation
    }
    slots(termId: $termId, on: $on, section: $section, professorId: $professorId, room: $room, first: 500) {
      nodes {
        ...GridSlot
      }
    }
  }
`);

const FAILED = 'Failed to load the timetable. Please try again.';

interface Props {
  term: {
    id: string;
    name: string;
    firstDay: string | null;
    lastDay: string | null;
    closedAt: string | null;
  };
  today: string;
}

function Week({
  term,
  today,
  choices,
  classes,
  views,
  onChange,
}: Props & { choices: WeekChoicesQuery; classes: Classes; views: [View, ...View[]]; onChange: () => void }) {
  const can = useCan();
  const isFixed = term.closedAt !== null || !can('editSlots');
  const [[by, setBy], [of, setOf], [day, setDay]] = [useUrlParam('by'), useUrlParam('of'), useUrlParam('on')];
  const ofKind = views.filter(
    (each) => each.by === (views.some((other) => other.by === by) ? by : views[0].by),
  );
  const view = ofKind.find(({ key }) => key === of) ?? ofKind[0] ?? views[0];
  const on = isDay(day) ? day : ([term.firstDay ?? '', today, term.lastDay ?? '9'].sort()[1] ?? today);
  const query = usePageQuery(SLOTS, { termId: term.id, on, ...view.filter });
  const [draft, setDraft] = useState<SlotDraft>();

  const slots = query.data?.slots?.nodes ?? [];
  const bells =
    choices.bells.find(({ id }) => slots.some(({ bellsId }) => bellsId === id)) ?? choices.bells[0];
  const { weekdays = [], rotation } = query.data?.termCalendar ?? {};
  const taught = rotation ? rotationDays(rotation) : weekdays;
  const days = timetableDays().filter(
    (name) => taught.includes(name) || slots.some((slot) => slot.day === name),
  );
  const unfollowed = days.filter((name) => !taught.includes(name));
  const add = isFixed
    ? undefined
    : (name: string, { starts, ends } = { starts: '', ends: '' }) =>
        setDraft({ day: name, starts, ends, room: view.filter.room });
  const current = (some: Classes) =>
    some
      .filter(({ archivedAt }) => !archivedAt)
      .sort((one, other) => one.subjectCode.localeCompare(other.subjectCode));

  function onSaved(from = on) {
    setDraft(undefined);
    if (from > on) setDay(from);
    else query.reload();
    onChange();
  }
  return (
    <>
      <Row align="end">
        <Choice
          label="Show by"
          value={view.by}
          options={Object.entries(KINDS).filter(([kind]) => views.some((each) => each.by === kind))}
          onChange={setBy}
        />
        <Choice
          label={KINDS[view.by]}
          value={view.key}
          options={ofKind.map(({ key, label }) => [key, label])}
          onChange={setOf}
        />
        <DayFilter name="on" label="As on" />
        <Row>
          <Button icon={Printer} onClick={() => print()}>
            Print
          </Button>
          {add && (
            <Button variant="primary" icon={Plus} onClick={() => add(days[0] ?? 'Monday')}>
              Add Slot
            </Button>
          )}
        </Row>
      </Row>
      {unfollowed.length > 0 && (
        <Banner
          type="info"
          action={
            can('manageTimetable') && (
              <ButtonLink to={`${adminPath()}/timetable/calendar?term=${term.id}`}>Calendar</ButtonLink>
            )
          }
        >
          {unfollowed.join(', ')}: not among the term's teaching days, so these slots give lectures only on
          dates that are set to follow them.
        </Banner>
      )}
      <Loaded query={query} failure={FAILED}>
        {() =>
          (bells ?? slots.length > 0) ? (
            <WeekGrid
              caption={`${view.label} · ${term.name} · as on ${formatDay(on)}`}
              days={days}
              periods={bells?.periods ?? []}
              slots={slots}
              by={view.by}
              onAdd={add}
              onOpen={isFixed ? () => undefined : setDraft}
            />
          ) : (
            <Card>
              <EmptyState
                icon={CalendarDays}
                title="No timetable yet"
                action={
                  add &&
                  can('manageTimetable') && (
                    <Row justify="center">
                      <ButtonLink to={`${adminPath()}/timetable/import?term=${term.id}`}>
                        Import Your Sheet
                      </ButtonLink>
                      <ButtonLink to={adminPath('/timetable/bells')}>Enter the Bells</ButtonLink>
                    </Row>
                  )
                }
              >
                It is optional. With one, professors see today's lectures, students get a forecast, and you
                see what was never taken.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
      {slots.flatMap((slot) =>
        slot.clashes.map((clash) => (
          <Muted key={slot.id + clash}>
            Clash on {slot.day}, {slot.class.subjectCode}: {clash}
          </Muted>
        )),
      )}
      {draft && (
        <SlotDialog
          draft={draft}
          classes={{
            likely: current(view.classes),
            others: current(classes.filter((each) => !view.classes.includes(each))),
          }}
          days={timetableDays().filter((name, index) =>
            index < 7 ? !rotation || days.includes(name) : days.includes(name),
          )}
          bells={bells}
          from={on > today ? on : today}
          onSaved={onSaved}
          onClose={() => setDraft(undefined)}
        />
      )}
    </>
  );
}

export function WeekView(props: Props) {
  const query = useWholeList(CHOICES, { termId: props.term.id }, (data) => data.classes);
  return (
    <Loaded query={query} failure={FAILED}>
      {(choices) => {
        const [first, ...others] = viewsOf(choices, query.nodes);
        return first ? (
          <Week
            {...props}
            choices={choices}
            classes={query.nodes}
            views={[first, ...others]}
            onChange={query.reload}
          />
        ) : (
          <Card>
            <EmptyState
              icon={CalendarDays}
              title="This term has no classes yet"
              action={
                <ButtonLink variant="primary" to={adminPath('/classes')}>
                  Go to Classes
                </ButtonLink>
              }
            >
              Add or import them first.
            </EmptyState>
          </Card>
        );
      }}
    </Loaded>
  );
}
