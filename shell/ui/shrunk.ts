/** Through a data address, since the page's policy allows no other kind of picture. */
function pictureIn(file: File): Promise<HTMLImageElement> {
  return new Promise((onload, onerror) => {
    const [reader, image] = [new FileReader(), new Image()];
    Object.assign(image, { onload: () => onload(image), onerror });
    Object.assign(reader, { onload: () => (image.src = reader.result as string), onerror });
    reader.readAsDataURL(file);
  });
}

/** A picture drawn on white, no longer on any side than this. It rejects a file that is none. */
export async function shrunk(file: File, longestSide: number): Promise<HTMLCanvasElement> {
  const image = await pictureIn(file);
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  const [width, height] = [Math.round(image.width * scale), Math.round(image.height * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('The browser cannot draw');
  // What is transparent would turn black.
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas;
}
