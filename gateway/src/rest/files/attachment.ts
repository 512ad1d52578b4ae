/** A Content-Disposition that is safe for any name. Letters beyond ASCII survive in its `filename*`. */
export function attachment(fileName: string): string {
  const plain = fileName.replace(/[^\w.-]/g, '_');
  const full = fileName.replace(/[^\p{L}\p{M}\p{N}_.-]/gu, '_');
  const extended = full === plain ? '' : `; filename*=UTF-8''${encodeURIComponent(full)}`;
  return `attachment; filename="${plain}"${extended}`;
}
