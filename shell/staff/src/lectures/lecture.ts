import { useHost } from '../../../sdk';

/** What the dialogs need to know of one. */
export interface ChangeableLecture {
  id: string;
  day: string;
  startTime: string;
  endTime: string;
  room: string | null;
  state: string;
  teacherName: string;
  covered: boolean;
  movedFrom: string | null;
  viewerCovers: boolean;
  viewerCanChange: boolean;
  class: { name: string };
}

export interface LectureDialogProps {
  /** Lectures that are taught together are changed together. */
  hall: [ChangeableLecture, ...ChangeableLecture[]];
  onChange: () => void;
  onClose: () => void;
}

export const LECTURE_FAILED = 'Failed to change the lecture. Please try again.';

export async function forEachOf(
  { hall, onChange, onClose }: LectureDialogProps,
  send: (id: string) => Promise<unknown>,
): Promise<void> {
  try {
    for (const { id } of hall) await send(id);
  } finally {
    onChange();
  }
  onClose();
}

export const required = (field: string, message: string) => (values: Record<string, string>) =>
  values[field] ? [] : [{ field, message }];

/** A clash does not stop a lecture being moved or added, but is said. */
export function useClashNotice() {
  const { notify } = useHost();
  return (clashes: string[]) =>
    clashes.length > 0 && notify({ type: 'info', message: `Saved. It clashes: ${clashes.join(' ')}` });
}
