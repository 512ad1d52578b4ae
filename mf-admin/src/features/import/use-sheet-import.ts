import { type ImportedRow, type ImportResult, SHEET_LIMITS } from '@haazir/schema';
import { Refusal, useHost } from '@haazir/shell/sdk';
import { useAction } from '@haazir/shell/ui';
import { useState } from 'react';

/** A file, and how to read it. */
interface Source {
  file: Blob;
  name: string;
  options: Record<string, string>;
}

interface Outcome<Row extends ImportedRow> {
  source: Source;
  result: ImportResult<Row>;
  committed: boolean;
}

/** Previews and commits by the same call, so what is committed is exactly what the preview was made from. */
export function useSheetImport<Row extends ImportedRow>(path: string, fixedOptions: Source['options'] = {}) {
  const { upload } = useHost();
  const [outcome, setOutcome] = useState<Outcome<Row>>();
  const [sent, setSent] = useState(0);
  const [typed, setTyped] = useState<Source['options']>({});

  const action = useAction(async (source: Source, committed: boolean) => {
    if (source.file.size > SHEET_LIMITS.bytes)
      throw new Refusal([
        { code: 'TOO_LARGE', message: `${source.name} is over 10 MB. Split it, or save it as CSV.` },
      ]);
    setSent(0);
    const query = new URLSearchParams({ ...source.options, dryRun: String(!committed) });
    setOutcome({
      source,
      committed,
      result: (await upload(`${path}?${query.toString()}`, source.file, setSent)) as ImportResult<Row>,
    });
  }, 'Failed to import the file. Please try again: importing twice does no harm.');

  return {
    outcome,
    sent,
    busy: action.busy,
    error: action.error,
    /** Something has been typed that the preview was not made from. */
    stale: Object.entries(typed).some(([name, value]) => value !== (outcome?.source.options[name] ?? '')),
    type: setTyped,
    /** Copied first: a browser cannot read a chosen file again once it has been saved anew. */
    open: (file: Blob, name: string) =>
      void file
        .arrayBuffer()
        .then((bytes) => action.run({ file: new Blob([bytes]), name, options: fixedOptions }, false)),
    reread: (options?: Source['options']) =>
      outcome &&
      action.run({ ...outcome.source, options: { ...outcome.source.options, ...typed, ...options } }, false),
    commit: () => outcome && action.run(outcome.source, true),
    reset: () => {
      setOutcome(undefined);
      setTyped({});
    },
  };
}

export type SheetImportState<Row extends ImportedRow> = ReturnType<typeof useSheetImport<Row>>;
