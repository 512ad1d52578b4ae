import { describeDates } from '@haazir/schema';
import { SearchX } from 'lucide-react';
import { useParams } from 'react-router';
import { useHost, usePageQuery } from '../../../sdk';
import { Banner, Card, EmptyState, Loaded, Page, Tabs, useUrlParam } from '../../../ui';
import { graphql } from '../../generated';
import { ClassOptions } from './class-options';
import { Students } from './students';
import { Teachers } from './teachers';

const SETTINGS = graphql(`
  query ClassSettings($id: ID!) {
    serverTime
    class(id: $id) {
      id
      name
      subjectCode
      viewerCanManage
      viewerCanEnroll
      ...ClassOptions
      ...ClassTeachers
    }
  }
`);

/** Who is in a class, who teaches it, and what it is called. The class is the route's `id`. */
export function ClassSettings({ back }: { back: { to: string; label: string } }) {
  const { id = '' } = useParams();
  const { user } = useHost();
  const [tab] = useUrlParam('tab');
  const query = usePageQuery(SETTINGS, { id });
  const taught = query.data?.class;

  function content(serverTime: string) {
    if (!taught)
      return (
        <Card>
          <EmptyState icon={SearchX} title="Class not found" />
        </Card>
      );
    const leads = taught.viewerCanManage;
    const cover = taught.coTeachers.find(({ professor }) => professor.id === user.id);
    const editable = leads && !taught.archivedAt;
    return (
      <>
        {!leads && cover && (
          <Banner type="info">
            You co-teach this class
            {cover?.firstDay &&
              cover.lastDay &&
              ` as a substitute, ${describeDates({ from: cover.firstDay, to: cover.lastDay })}`}
            . Only {taught.professor.name} or an admin can change it.
          </Banner>
        )}
        {leads && taught.archivedAt && (
          <Banner type="info">This class is archived. Restore it, under Class, to change it.</Banner>
        )}
        <Tabs
          label="Settings"
          param="tab"
          tabs={[['', 'Students'], ['teachers', 'Teachers'], ...(leads ? [['class', 'Class'] as const] : [])]}
        />
        {tab === 'teachers' ? (
          <Teachers taught={taught} editable={editable} serverTime={serverTime} />
        ) : tab === 'class' && leads ? (
          <ClassOptions taught={taught} />
        ) : (
          <Students classId={id} editable={taught.viewerCanEnroll && !taught.archivedAt} />
        )}
      </>
    );
  }

  return (
    <Page title="Class Settings" subtitle={taught && `${taught.name} · ${taught.subjectCode}`} back={back}>
      <Loaded query={query} failure="Failed to load class details. Please try again.">
        {({ serverTime }) => content(serverTime)}
      </Loaded>
    </Page>
  );
}
