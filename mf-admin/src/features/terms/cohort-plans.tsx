import { type Placement, placementInput, placementKey, placementLabel } from '@haazir/schema';
import {
  Button,
  Card,
  Check,
  checkWith,
  EmptyState,
  FieldPairs,
  FormDialog,
  Muted,
  Option,
  plural,
  Row,
  RowList,
  TextField,
  useForm,
} from '@haazir/shell/ui';
import { Users } from 'lucide-react';
import { useState } from 'react';
import { graphql } from '../../../generated';
import type { CohortFragment, CohortPlanInput } from '../../../generated/graphql';
import { TERM_FAILED } from './term-dialog';

graphql(`
  fragment Cohort on Cohort {
    department
    batch
    section
    studentCount
  }
`);

/** By `placementKey`. A cohort that has none stays as it is. */
export type CohortPlans = Record<string, CohortPlanInput | undefined>;

const labelOf = (cohort: Placement) => placementLabel(cohort) || 'No section';

interface DialogProps {
  cohort: CohortFragment;
  onChoose: (to: Placement) => void;
  onClose: () => void;
}

function PromoteDialog({ cohort, onChoose, onClose }: DialogProps) {
  const form = useForm({
    defaults: {
      department: cohort.department ?? '',
      batch: String(cohort.batch ?? ''),
      section: cohort.section ?? '',
    },
    check: checkWith(placementInput),
    submit: ({ department, batch, section }) =>
      Promise.resolve(
        onChoose({
          department: department.trim() || cohort.department,
          batch: Number(batch) || cohort.batch,
          section: section.trim() || cohort.section,
        }),
      ).then(onClose),
    fallback: TERM_FAILED,
  });
  return (
    <FormDialog form={form} title={`Promote ${labelOf(cohort)}`} submitLabel="Use This" onClose={onClose}>
      <Muted>
        Where they are from the new term's first day. Users shows it at once, and earlier terms keep them
        where they were.
      </Muted>
      <TextField form={form} name="department" label="Department" />
      <FieldPairs>
        <TextField form={form} name="batch" label="Batch (Intake Year)" inputMode="numeric" />
        <TextField form={form} name="section" label="Section" />
      </FieldPairs>
    </FormDialog>
  );
}

interface Props {
  cohorts: CohortFragment[];
  plans: CohortPlans;
  onChange: (plans: CohortPlans) => void;
}

/** What becomes of each section: it stays, is promoted, or leaves. */
export function CohortPlanner({ cohorts, plans, onChange }: Props) {
  const [promoting, setPromoting] = useState<CohortFragment>();
  function plan(some: CohortFragment[], choice?: Omit<CohortPlanInput, 'from'>) {
    const entries = some.map(({ department, batch, section }) => {
      const from = { department, batch, section };
      return [placementKey(from), choice && { from, ...choice }] as const;
    });
    onChange({ ...plans, ...Object.fromEntries(entries) });
  }
  const batches = [...new Set(cohorts.flatMap(({ batch }) => batch ?? []))];

  return (
    <Card title="Students" flush>
      {cohorts.length === 0 && <EmptyState icon={Users} title="That term has no students" />}
      <RowList>
        {batches.length > 0 && (
          <li>
            <Row>
              {batches.map((batch) => {
                const ofBatch = cohorts.filter((cohort) => cohort.batch === batch);
                const leaves = ofBatch.every((cohort) => plans[placementKey(cohort)]?.leaves);
                return (
                  <Check
                    key={batch}
                    checked={leaves}
                    onChange={() => plan(ofBatch, leaves ? undefined : { leaves: true })}
                  >
                    Batch {batch} graduates
                  </Check>
                );
              })}
            </Row>
          </li>
        )}
        {cohorts.map((cohort) => {
          const [chosen, label] = [plans[placementKey(cohort)], labelOf(cohort)];
          const fate = chosen?.leaves
            ? 'They leave the college'
            : chosen?.to
              ? `They become ${labelOf(chosen.to)}`
              : 'They stay as they are';
          return (
            <Option
              key={placementKey(cohort)}
              title={label}
              about={`${plural(cohort.studentCount, 'student')} · ${fate}`}
            >
              {chosen ? (
                <Button variant="quiet" aria-label={`Undo: ${label}`} onClick={() => plan([cohort])}>
                  Undo
                </Button>
              ) : (
                <Row>
                  <Button
                    variant="quiet"
                    aria-label={`Promote: ${label}`}
                    onClick={() => setPromoting(cohort)}
                  >
                    Promote
                  </Button>
                  <Button
                    variant="quiet"
                    aria-label={`Graduate: ${label}`}
                    onClick={() => plan([cohort], { leaves: true })}
                  >
                    Graduate
                  </Button>
                </Row>
              )}
            </Option>
          );
        })}
      </RowList>
      {promoting && (
        <PromoteDialog
          cohort={promoting}
          onChoose={(to) => plan([promoting], { to })}
          onClose={() => setPromoting(undefined)}
        />
      )}
    </Card>
  );
}
