import { useApolloClient } from '@apollo/client/react';
import { adminPath, Refusal, saveFile, useHost } from '@haazir/shell/sdk';
import { Button, Option, ProgressBar, useQuickAction } from '@haazir/shell/ui';
import { Download } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { graphql } from '../../../generated';
import type { RegisterClassesQuery } from '../../../generated/graphql';

const CLASSES = graphql(`
  query RegisterClasses($filter: ClassFilter, $after: String) {
    classes(filter: $filter, first: 500, after: $after) {
      nodes {
        id
        name
        subjectCode
      }
    }
  }
`);

interface Filter {
  termId?: string;
  department?: string | null;
  from?: string;
  to?: string;
}

/** The registers are fetched one by one and packed here, which gives true progress, and holds the server for none of them long. */
export function AllRegisters({ filter: { termId, department, from = '', to = '' } }: { filter: Filter }) {
  const [client, { readFile }] = [useApolloClient(), useHost()];
  const [progress, setProgress] = useState<{ done: number; of: number }>();
  const isWanted = useRef(false);
  useEffect(() => () => void (isWanted.current = false), []);

  async function listClasses(after: string | null): Promise<RegisterClassesQuery['classes']['nodes']> {
    const { data } = await client.query({
      query: CLASSES,
      variables: { filter: { termId, department }, after },
      fetchPolicy: 'no-cache',
    });
    if (!data) throw new Error('The gateway gave no answer');
    const { nodes, pageInfo } = data.classes;
    return pageInfo.hasNextPage ? [...nodes, ...(await listClasses(pageInfo.endCursor))] : nodes;
  }

  async function pack() {
    isWanted.current = true;
    const [classes, { zipSync }] = await Promise.all([listClasses(null), import('./zip')]);
    if (classes.length === 0)
      throw new Refusal([{ code: 'NOT_FOUND', message: 'No class of yours matches.' }]);
    const files: Record<string, Uint8Array> = {};
    for (const [done, { id, name, subjectCode }] of classes.entries()) {
      setProgress({ done, of: classes.length });
      const file = await readFile(adminPath(`/classes/${id}/register.xlsx?from=${from}&to=${to}`));
      if (!isWanted.current) return;
      const plain = `${subjectCode} ${name}`.replace(/[\\/:*?"<>|\n\r\t]/g, '_').slice(0, 100);
      files[`${plain}${`${plain}.xlsx` in files ? ` ${done + 1}` : ''}.xlsx`] = new Uint8Array(
        await new Response(file).arrayBuffer(),
      );
    }
    saveFile(new Blob([zipSync(files, { level: 0 })]), `registers-${department || 'college'}.zip`);
  }
  const packing = useQuickAction(
    () => pack().finally(() => setProgress(undefined)),
    'Failed to download the registers. Please try again.',
  );

  return (
    <Option
      title={`Every register${department ? ` of ${department}` : ''}`}
      about={
        progress ? (
          <>
            {progress.done} of {progress.of}
            <ProgressBar
              percentage={Math.round((100 * progress.done) / progress.of)}
              tone="accent"
              label="Registers fetched"
            />
          </>
        ) : (
          'A workbook for each class of the term and department, in one zip file.'
        )
      }
    >
      {progress ? (
        <Button onClick={() => (isWanted.current = false)}>Stop</Button>
      ) : (
        <Button icon={Download} busy={packing.busy} onClick={() => packing.run()}>
          Download All
        </Button>
      )}
    </Option>
  );
}
