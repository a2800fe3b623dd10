import type { Picture } from "./svg";

const SHARP_SCALE = 2;
/** Browsers refuse a larger canvas, or leave it blank. */
const LARGEST = { side: 16_000, area: 60_000_000 };

export async function toPng({ svg, width, height }: Picture): Promise<Blob> {
  const image = new Image();
  // The content security policy lets images come from `data:`, but not from `blob:`.
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(
    SHARP_SCALE,
    LARGEST.side / Math.max(width, height),
    Math.sqrt(LARGEST.area / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
