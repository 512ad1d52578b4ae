import { useHost } from '@haazir/shell/sdk';
import {
  Button,
  Card,
  Columns,
  Form,
  Muted,
  Row,
  Stack,
  SubmitButton,
  TextAreaField,
  useForm,
  useQuickAction,
} from '@haazir/shell/ui';
import { Download } from 'lucide-react';
import styles from './import.module.css';

export function SheetSource({
  hint,
  templatePath,
  onOpen,
}: {
  hint: string;
  templatePath: string;
  onOpen: (file: Blob, name: string) => void;
}) {
  const { download } = useHost();
  const template = useQuickAction(
    () => download(templatePath),
    'Failed to save the template. Please try again.',
  );
  const form = useForm({
    defaults: { pasted: '' },
    check: ({ pasted }) => (pasted.trim() ? [] : [{ field: 'pasted', message: 'Paste some rows first' }]),
    submit: ({ pasted }) => Promise.resolve(onOpen(new Blob([pasted]), 'Pasted rows')),
    fallback: 'Failed to read the rows. Please try again.',
  });
  return (
    <Columns>
      <Card
        title="From a file"
        actions={
          <Button variant="quiet" icon={Download} busy={template.busy} onClick={() => template.run()}>
            Template
          </Button>
        }
      >
        <Stack>
          <Muted>{hint}</Muted>
          <label className={styles.file}>
            A CSV, TSV or xlsx file, as your office saved it
            <input
              type="file"
              onChange={({ target }) => {
                const [file] = target.files ?? [];
                if (file) onOpen(file, file.name);
                // So that the same file can be chosen again once it is mended.
                target.value = '';
              }}
            />
          </label>
          <Muted>You see a preview first. Nothing changes until you say so.</Muted>
        </Stack>
      </Card>
      <Card title="Or paste">
        <Form form={form}>
          <TextAreaField
            form={form}
            name="pasted"
            label="Rows copied from a spreadsheet"
            rows={6}
            wrap="off"
            hint="With their header, if you can."
          />
          <Row>
            <SubmitButton form={form} variant="secondary">
              Preview
            </SubmitButton>
          </Row>
        </Form>
      </Card>
    </Columns>
  );
}
