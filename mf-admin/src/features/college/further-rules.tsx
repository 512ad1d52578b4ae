import { type CountingRules, FURTHER_RULES_OFF, POLICY_LABELS } from '@haazir/schema';
import { CheckboxField, Disclosure, FieldPairs, type FormState, Stack, TextField } from '@haazir/shell/ui';

/** Those that are off at 0, and so show as empty. */
export const FURTHER_NUMBERS = [
  'overallPercentage',
  'overallCondonablePercentage',
  'dutyLeaveCap',
  'latesPerAbsence',
  'condonationCap',
] as const;

export function furtherDefaults(rules: Required<CountingRules>) {
  const { practicalsApart, roundsBeforeComparing, countsHalfDays, afternoonStarts, markSlabs } = rules;
  const numbers = Object.fromEntries(FURTHER_NUMBERS.map((name) => [name, String(rules[name] || '')]));
  return {
    ...(numbers as Record<(typeof FURTHER_NUMBERS)[number], string>),
    practicalsApart,
    roundsBeforeComparing,
    countsHalfDays,
    afternoonStarts,
    markSlabs,
  };
}

export function FurtherRules<Values extends ReturnType<typeof furtherDefaults>>({
  form,
  rules,
}: {
  form: FormState<Values>;
  rules: CountingRules;
}) {
  const names = Object.keys(FURTHER_RULES_OFF) as (keyof typeof FURTHER_RULES_OFF)[];
  const field = (name: (typeof names)[number], hint: string) => ({
    form,
    name: name as Parameters<typeof TextField<Values>>[0]['name'],
    label: POLICY_LABELS[name],
    hint,
  });
  return (
    <Disclosure
      summary="Rules that some colleges have"
      open={names.some((name) => rules[name] !== FURTHER_RULES_OFF[name] || form.errors[name])}
    >
      <Stack>
        <FieldPairs>
          <TextField
            {...field('overallPercentage', "Empty for the same as a subject's.")}
            inputMode="numeric"
          />
          <TextField
            {...field('overallCondonablePercentage', 'Empty for the same margin.')}
            inputMode="numeric"
          />
          <TextField
            {...field(
              'dutyLeaveCap',
              'In sessions, or periods if you count those. More stays absent. Empty for no cap.',
            )}
            inputMode="numeric"
          />
          <TextField {...field('latesPerAbsence', 'In one class. Empty for never.')} inputMode="numeric" />
        </FieldPairs>
        <CheckboxField
          {...field(
            'practicalsApart',
            "A lab group's class is a practical. Change any class in its settings.",
          )}
        />
        <CheckboxField {...field('roundsBeforeComparing', '74.5% then meets 75%.')} />
        <CheckboxField
          {...field(
            'countsHalfDays',
            'Missing any session misses its forenoon or afternoon. Subjects count as before.',
          )}
        />
        <TextField {...field('afternoonStarts', 'Only for half-days.')} type="time" />
        <TextField
          {...field('condonationCap', 'For one student, in all their terms. Empty for any number.')}
          inputMode="numeric"
        />
        <TextField
          {...field(
            'markSlabs',
            'Each least percentage and its marks, such as 90=5, 85=4, 80=3. Below the lowest gets 0.',
          )}
        />
      </Stack>
    </Disclosure>
  );
}
