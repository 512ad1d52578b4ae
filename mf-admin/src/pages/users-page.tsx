import { USER_ORDERS } from '@haazir/schema';
import { usePageQuery } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  EmptyState,
  Loaded,
  Page,
  Pager,
  SearchBox,
  Stat,
  StatGrid,
  usePager,
  useSort,
  useUrlParam,
} from '@haazir/shell/ui';
import { GraduationCap, Plus, Presentation, Users } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import { AddUserDialog } from '../features/users/add-user-dialog';
import { UserTable } from '../features/users/user-table';
import { WaitingAdmins } from '../features/users/waiting-admins';

const USERS = graphql(`
  query UsersPage($search: String, $orderBy: UserOrder, $descending: Boolean, $first: Int!, $after: String) {
    collegeTotals {
      professors
      students
    }
    waitingAdmins {
      nodes {
        ...WaitingAdmin
      }
    }
    users(search: $search, orderBy: $orderBy, descending: $descending, first: $first, after: $after) {
      totalCount
      nodes {
        ...UserRow
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export function UsersPage() {
  const [search, setSearch] = useUrlParam('search');
  const { by, descending } = useSort();
  const filters = { search, orderBy: USER_ORDERS.find((order) => order === by), descending };
  const paging = usePager(50, filters);
  const query = usePageQuery(USERS, { ...filters, first: paging.first, after: paging.after });
  const [adding, setAdding] = useState(false);
  const { collegeTotals, waitingAdmins, users } = query.data ?? {};

  const content = (
    <>
      <StatGrid>
        <Stat icon={Presentation} label="Total Professors" value={collegeTotals?.professors ?? 0} />
        <Stat icon={GraduationCap} label="Total Students" value={collegeTotals?.students ?? 0} />
      </StatGrid>
      <WaitingAdmins admins={waitingAdmins?.nodes ?? []} onChange={query.reload} />
      <Card
        title={`All Users (${users?.totalCount ?? 0})`}
        actions={<SearchBox label="Search name or email" value={search} onChange={setSearch} />}
        flush
      >
        {users && (users.totalCount > 0 || search) ? (
          <UserTable users={users.nodes} onChange={query.reload} />
        ) : (
          <EmptyState icon={Users} title="No users">
            Get started by adding a new user.
          </EmptyState>
        )}
      </Card>
      {users && <Pager paging={paging} list={users} />}
    </>
  );

  return (
    <Page
      title="Manage Users"
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add User
        </Button>
      }
    >
      <Loaded query={query} failure="Failed to load users. Please try again." fallback={content}>
        {() => content}
      </Loaded>
      {adding && <AddUserDialog onSaved={query.reload} onClose={() => setAdding(false)} />}
    </Page>
  );
}
