import contentDisposition from 'content-disposition';

/** A subject's code may hold anything, and a file's name may not. Letters beyond ASCII survive. */
export function attachment(fileName: string): string {
  return contentDisposition(fileName.replace(/[^\p{L}\p{M}\p{N}_.-]/gu, '_'), {
    fallback: fileName.replace(/[^\w.-]/g, '_'),
  });
}
