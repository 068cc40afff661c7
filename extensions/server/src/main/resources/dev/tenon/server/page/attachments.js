// The files that a question may have, and how they are sent.
import { sizeOf, visible } from "./dom.js";

const MIB = 1 << 20;
const LARGEST = 20 * MIB;
const LARGEST_TOGETHER = 23 * MIB; // In base64, and with the text, that fills a body of 32 MiB.
const MOST = 100;
const TYPES = new Map(Object.entries({
  png: "image/png", jpg: "image/jpeg", jpeg: "image/jpeg", gif: "image/gif", webp: "image/webp", pdf: "application/pdf",
  wav: "audio/wav", mp3: "audio/mpeg", m4a: "audio/mp4", aac: "audio/aac", ogg: "audio/ogg", flac: "audio/flac", webm: "audio/webm",
}));

export const EXTENSIONS = [...TYPES.keys()].map((extension) => `.${extension}`);

/** Why the file cannot join the others, or null. */
export function refusalOf(file, others) {
  const refused = (why) => `${visible(file.name)} was not attached: ${why}.`;
  if (!typeOf(file)) return refused("only images (PNG, JPEG, GIF, WebP), PDFs and audio can be");
  if (file.size === 0) return refused("it is empty");
  if (file.size > LARGEST) return refused(`a file may have at most ${sizeOf(LARGEST)}`);
  if (others.length >= MOST) return refused(`a question may have at most ${MOST} files`);
  const together = others.reduce((sum, other) => sum + other.size, file.size);
  return together > LARGEST_TOGETHER ? refused(`a question's files may have ${sizeOf(LARGEST_TOGETHER)} together`) : null;
}

/** A message's content, as OpenAI's API has it. */
export async function contentOf(text, files) {
  if (files.length === 0) return text;
  const parts = files.map(async (file) => ({ type: "file", file: { filename: file.name, file_data: await dataUrlOf(file) } }));
  return [...(text.trim() ? [{ type: "text", text }] : []), ...(await Promise.all(parts))];
}

function typeOf(file) {
  return [...TYPES.values()].includes(file.type) ? file.type : TYPES.get(/\.(\w+)$/.exec(file.name)?.[1].toLowerCase());
}

function dataUrlOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${visible(file.name)} cannot be read. Remove it, and attach it again.`));
    reader.readAsDataURL(new Blob([file], { type: typeOf(file) }));
  });
}
