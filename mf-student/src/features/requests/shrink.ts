import { CERTIFICATE_LIMITS } from '@haazir/schema';
import { Refusal } from '@haazir/shell/sdk';
import { shrunk } from '@haazir/shell/ui';

/** Enough to read a doctor's handwriting, and about a tenth of what a phone's camera saves. */
const LONGEST_SIDE = 2000;
const SMALL_ENOUGH = 500_000;

export interface Prepared {
  name: string;
  content: Blob;
}

const refusal = (message: string) => new Refusal([{ code: 'INVALID_INPUT', message }]);

async function asJpeg(file: File): Promise<Blob | null> {
  const canvas = await shrunk(file, LONGEST_SIDE);
  const at = (quality: number) =>
    new Promise<Blob | null>((done) => canvas.toBlob(done, 'image/jpeg', quality));
  const fine = await at(0.8);
  return fine && fine.size > CERTIFICATE_LIMITS.bytes ? at(0.4) : fine;
}

/** Shrinks photos, and refuses what the server would. */
export async function prepareCertificates(files: File[], held = 0): Promise<Prepared[]> {
  if (held + files.length > CERTIFICATE_LIMITS.files)
    throw refusal(`A request can have at most ${CERTIFICATE_LIMITS.files} certificates.`);
  const prepared: Prepared[] = [];
  for (const file of files) {
    const isFit = /^image\/(jpeg|png)$/.test(file.type) && file.size <= SMALL_ENOUGH;
    const content =
      (file.type.startsWith('image/') && !isFit && (await asJpeg(file).catch(() => null))) || file;
    if (content.size > CERTIFICATE_LIMITS.bytes)
      throw refusal(
        `${file.name} is over 2 MB. Take a photo of it instead, which is made smaller by itself.`,
      );
    prepared.push({ name: file.name, content });
  }
  return prepared;
}
