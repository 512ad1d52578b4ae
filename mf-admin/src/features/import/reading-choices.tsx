import { SHEET_ENCODINGS, type SheetReading } from '@haazir/schema';
import { Check, Choice, Row } from '@haazir/shell/ui';
import styles from './import.module.css';

interface Props {
  reading: SheetReading;
  fields: Record<string, string>;
  onChoose: (options: Record<string, string>) => void;
}

/** How the file was read, all of which can be chosen otherwise. */
export function ReadingChoices({ reading: { headings, columns, tabs, encoding }, fields, onChoose }: Props) {
  const choices = [
    ['', 'None'] as const,
    ...headings.map((heading, index) => [String(index), heading] as const),
  ];
  const read = tabs.flatMap((tab, index) => (tab.read ? index : []));

  function chooseColumn(field: string, index: string) {
    const pairs = Object.entries({ ...columns, [field]: index }).filter(([, column]) => column !== '');
    onChoose({ columns: pairs.map((pair) => pair.join(':')).join() });
  }
  const toggleTab = (index: number) =>
    onChoose({
      columns: '',
      tabs: (read.includes(index) ? read.filter((other) => other !== index) : [...read, index]).join(),
    });

  return (
    <>
      {tabs.length > 1 && (
        <fieldset className={styles.tabs}>
          <legend>Tabs to read</legend>
          <Row>
            {tabs.map((tab, index) => (
              <Check
                key={index}
                checked={tab.read}
                disabled={tab.read && read.length === 1}
                onChange={() => toggleTab(index)}
              >
                {tab.name}
              </Check>
            ))}
          </Row>
        </fieldset>
      )}
      <div className={styles.columns}>
        {Object.entries(fields).map(([field, label]) => (
          <Choice
            key={field}
            label={label}
            value={String(columns[field] ?? '')}
            options={choices}
            onChange={(index) => chooseColumn(field, index)}
          />
        ))}
        {encoding && (
          <Choice
            label="Encoding"
            value={encoding}
            options={Object.entries(SHEET_ENCODINGS)}
            onChange={(chosen) => onChoose({ encoding: chosen })}
          />
        )}
      </div>
    </>
  );
}
