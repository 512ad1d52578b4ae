import { USER_ORDERS } from '@haazir/schema';
import { useCan, usePageQuery } from '@haazir/shell/sdk';
import {
  Button,
  ButtonLink,
  Card,
  EmptyState,
  Loaded,
  Page,
  Pager,
  plural,
  SearchBox,
  Stat,
  StatGrid,
  useSort,
  useUrlPager,
  useUrlParam,
} from '@haazir/shell/ui';
import { GraduationCap, IdCard, Mail, Plus, Presentation, Upload, Users } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { AddUserDialog } from '../features/users/add-user-dialog';
import { UserFilters, useUserFilter } from '../features/users/user-filter';
import { UserTable } from '../features/users/user-table';
import { WaitingAdmins } from '../features/users/waiting-admins';

const USERS = graphql(`
  query UsersPage(
    $filter: UserFilter
    $orderBy: UserOrder
    $descending: Boolean
    $first: Int!
    $after: String
    $withTotals: Boolean!
    $withAdmins: Boolean!
  ) {
    collegeTotals @include(if: $withTotals) {
      professors
      students
    }
    placements {
      ...Placements
    }
    waitingAdmins @include(if: $withAdmins) {
      nodes {
        ...WaitingAdmin
      }
    }
    notActivated: users(filter: { status: notActivated }, first: 1) {
      totalCount
    }
    users(filter: $filter, orderBy: $orderBy, descending: $descending, first: $first, after: $after) {
      totalCount
      nodes {
        ...UserRow
      }
    }
  }
`);

export function UsersPage() {
  const can = useCan();
  const [search, setSearch] = useUrlParam('search');
  const { by, descending } = useSort();
  const view = { filter: useUserFilter(), orderBy: USER_ORDERS.find((order) => order === by), descending };
  const paging = useUrlPager(50);
  const query = usePageQuery(USERS, {
    ...view,
    first: paging.first,
    after: paging.after,
    withTotals: can('viewCollege'),
    withAdmins: can('manageAdmins'),
  });
  const [adding, setAdding] = useState(false);
  const {
    collegeTotals: { professors = 0, students = 0 } = {},
    placements,
    waitingAdmins,
    notActivated,
    users,
  } = query.data ?? {};
  const anyone = professors + students > 0 || !can('viewCollege');

  const content = (
    <>
      {!view.filter.status && <WaitingAdmins admins={waitingAdmins?.nodes ?? []} onChange={query.reload} />}
      {placements && anyone && <UserFilters placements={placements} withStatus />}
      <Card
        title={`All Users (${users?.totalCount ?? 0})`}
        actions={<SearchBox label="Search name, email or roll" value={search} onChange={setSearch} />}
        flush
      >
        {users && anyone ? (
          <UserTable users={users} filter={view.filter} onChange={query.reload} />
        ) : (
          <EmptyState icon={Users} title="No users">
            Get started by adding a new user.
          </EmptyState>
        )}
      </Card>
      {users && <Pager paging={paging} list={users} />}
    </>
  );

  const totals = can('viewCollege') && (
    <StatGrid inline>
      <Stat icon={Presentation} label="Total Professors" value={professors} />
      <Stat icon={GraduationCap} label="Total Students" value={students} />
    </StatGrid>
  );
  const actions = can('managePeople') && (
    <>
      {Number(notActivated?.totalCount) > 0 && (
        <ButtonLink icon={Mail} to="invite">
          Invite {plural(Number(notActivated?.totalCount), 'Person', 'People')}
        </ButtonLink>
      )}
      {can('manageDuties') && (
        <ButtonLink icon={IdCard} to="duties">
          Duties
        </ButtonLink>
      )}
      <ButtonLink icon={Upload} to="import">
        Import
      </ButtonLink>
      <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
        Add User
      </Button>
    </>
  );
  return (
    <Page title={can('managePeople') ? 'Manage Users' : 'People'} subtitle={totals} actions={actions}>
      <Loaded query={query} failure="Failed to load users. Please try again." fallback={content}>
        {() => content}
      </Loaded>
      {adding && <AddUserDialog onSaved={query.reload} onClose={() => setAdding(false)} />}
    </Page>
  );
}
