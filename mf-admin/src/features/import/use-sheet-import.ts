import { type ImportedRow, type ImportResult, SHEET_LIMITS, SheetReading } from '@haazir/schema';
import { Refusal, useHost } from '@haazir/shell/sdk';
import { useAction } from '@haazir/shell/ui';
import { useEffect, useEffectEvent, useRef, useState } from 'react';

/** A file, and how to read it. */
interface Source {
  file: Blob;
  name: string;
  options: Record<string, string>;
}

interface Outcome<Row extends ImportedRow> {
  source: Source;
  /** With no rows, the file was refused, and this is how far it was read. */
  result: SheetReading & Partial<ImportResult<Row>>;
  committed: boolean;
}

/** Previews and commits by the same call, so what is committed is exactly what the preview was made from. */
export function useSheetImport<Row extends ImportedRow>(path: string, fixedOptions: Source['options'] = {}) {
  const { upload } = useHost();
  const [outcome, setOutcome] = useState<Outcome<Row>>();
  const [sent, setSent] = useState(0);
  const [typed, setTyped] = useState<Source['options']>({});

  const send = async (
    { file, options }: Source,
    more: Source['options'],
    onProgress?: (share: number) => void,
  ) =>
    (await upload(
      `${path}?${new URLSearchParams({ ...options, ...more }).toString()}`,
      file,
      onProgress,
    )) as ImportResult<Row>;
  const action = useAction(async (source: Source, committed: boolean) => {
    if (source.file.size > SHEET_LIMITS.bytes)
      throw new Refusal([
        { code: 'TOO_LARGE', message: `${source.name} is over 10 MB. Split it, or save it as CSV.` },
      ]);
    setSent(0);
    try {
      setOutcome({ source, committed, result: await send(source, { dryRun: String(!committed) }, setSent) });
    } catch (error) {
      const reading = (error as { answer?: { reading?: SheetReading } }).answer?.reading;
      if (reading) setOutcome({ source, committed: false, result: reading });
      else if (source.file !== outcome?.source.file) setOutcome(undefined);
      throw error;
    }
  }, 'Failed to import the file. Please try again: importing twice does no harm.');

  // What the sheet is read against may change again while a preview is on its way, and must then be previewed once more.
  const [asked, setAsked] = useState(0);
  const answered = useRef(0);
  const refresh = useEffectEvent(() => outcome && !outcome.committed && action.run(outcome.source, false));
  useEffect(() => {
    if (action.busy || answered.current === asked) return;
    answered.current = asked;
    refresh();
  }, [asked, action.busy]);

  return {
    outcome,
    sent,
    refresh: () => setAsked((count) => count + 1),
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
    templatePath: `${path}/template.xlsx`,
    async saveSkipped() {
      if (!outcome) return;
      const { skippedFile = '' } = await send(outcome.source, { dryRun: 'true', skippedFile: 'true' });
      const href = URL.createObjectURL(
        new Blob([Uint8Array.from(atob(skippedFile), (letter) => letter.charCodeAt(0))]),
      );
      Object.assign(document.createElement('a'), {
        href,
        download: `${outcome.source.name.replace(/\.\w+$/, '')}-skipped.xlsx`,
      }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    commit: () => outcome && action.run(outcome.source, true),
    reset: () => {
      setOutcome(undefined);
      setTyped({});
    },
  };
}

export type SheetImportState<Row extends ImportedRow> = ReturnType<typeof useSheetImport<Row>>;
