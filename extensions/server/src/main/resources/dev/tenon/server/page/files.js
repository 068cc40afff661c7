// The files of a question, a result or an answer. An image is shown, and any file can be saved.
import { attempt, el, sizeOf, visible } from "./dom.js";

const urls = new FinalizationRegistry((url) => URL.revokeObjectURL(url));

/** A file brings its bytes as `data`, or `loadMedia` gets them by its reference. */
export function fileList(files, loadMedia) {
  return el("div", { class: "files" }, ...files.map((file) => figureOf(file, loadMedia)));
}

function figureOf(file, loadMedia) {
  const name = visible(file.name ?? `file.${file.media_type.split("/")[1]}`);
  const figure = el("figure", { class: "file" });
  let url = null;
  const load = async () => {
    if (url) return url;
    const bytes = file.data ? bytesOf(file.data) : await loadMedia(file.reference);
    url = URL.createObjectURL(new Blob([bytes], { type: file.media_type }));
    urls.register(figure, url);
    return url;
  };
  const size = file.bytes ?? file.data?.replace(/=+$/, "").length * 0.75;
  const save = attempt("Download", "download", async () => el("a", { href: await load(), download: name }).click());
  save.firstChild.ariaLabel = `Download ${name}`;
  figure.append(el("figcaption", {}, el("bdi", {}, name), el("span", { class: "quiet" }, sizeOf(Math.floor(size))), save));
  if (file.media_type.startsWith("image/")) {
    const complain = (text) => (save.lastChild.textContent = text);
    const image = el("img", { alt: name });
    image.addEventListener("load", () => figure.prepend(image));
    image.addEventListener("error", () => complain("The image cannot be shown."));
    load().then((source) => (image.src = source), (error) => complain(error.message));
  }
  return figure;
}

export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}
