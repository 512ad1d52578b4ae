import { useWholeList } from '@haazir/shell/sdk';
import { Button, Card, EmptyState, Loaded, Option, plural, Row, RowList } from '@haazir/shell/ui';
import { Network } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../generated';
import type { DepartmentFragment } from '../../generated/graphql';
import { MergeDepartmentDialog, RenameDepartmentDialog } from '../features/college/department-dialogs';
import { CollegeSection } from './college-section';

const DEPARTMENTS = graphql(`
  query Departments($after: String) {
    departments(first: 500, after: $after) {
      nodes {
        ...Department
      }
    }
  }
`);

export function DepartmentsPage() {
  const query = useWholeList(DEPARTMENTS, {}, (data) => data.departments);
  const [chosen, setChosen] = useState<{ action: 'Rename' | 'Merge'; department: DepartmentFragment }>();
  const actions = query.nodes.length > 1 ? (['Rename', 'Merge'] as const) : (['Rename'] as const);
  const onClose = () => setChosen(undefined);
  return (
    <CollegeSection
      title="Departments"
      subtitle="Letter case, spaces and full stops make no difference: C.S.E. is CSE."
    >
      <Loaded query={query} failure="Failed to load departments. Please try again.">
        {() => (
          <Card flush>
            {query.nodes.length === 0 && (
              <EmptyState icon={Network} title="No departments yet">
                One appears when you give its name to a person or a class.
              </EmptyState>
            )}
            <RowList>
              {query.nodes.map((department) => (
                <Option
                  key={department.id}
                  title={department.name}
                  about={`${plural(department.personCount, 'person', 'people')} · ${plural(department.classCount, 'class', 'classes')}`}
                >
                  <Row>
                    {actions.map((action) => (
                      <Button
                        key={action}
                        variant="quiet"
                        aria-label={`${action} ${department.name}`}
                        onClick={() => setChosen({ action, department })}
                      >
                        {action}
                      </Button>
                    ))}
                  </Row>
                </Option>
              ))}
            </RowList>
          </Card>
        )}
      </Loaded>
      {chosen?.action === 'Rename' && (
        <RenameDepartmentDialog department={chosen.department} onClose={onClose} />
      )}
      {chosen?.action === 'Merge' && (
        <MergeDepartmentDialog
          department={chosen.department}
          all={query.nodes}
          onMerged={query.reload}
          onClose={onClose}
        />
      )}
    </CollegeSection>
  );
}
