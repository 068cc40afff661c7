// The controls for single values. Each has an `element`, its `input`, and `read()`, which gives undefined
// if it is empty, gives the very value that it began with if that was not changed, and throws if it cannot be read.
import { el, visible } from "./dom.js";
import { Numeral, parseExact, plainly, writeExact } from "./exact.js";

const WRITTEN_FORMS = [
  { format: "date-time", example: "2030-01-31T09:30:00+01:00", picker: "datetime-local", zoned: true },
  { format: "time", example: "09:30:00+01:00", picker: "time", zoned: true },
  { format: "date", example: "2030-01-31" },
  { format: "duration", example: "P2D" },
  { example: "2030-01-31T09:30:00", picker: "datetime-local" },
  { example: "09:30:00", picker: "time" },
  { example: "2030-01", picker: "month" },
  { example: "--01-31" },
];

export function inputFor(shape, value, { uploads }) {
  if (shape.kind === "choice") return choiceInput(shape, value);
  if (shape.format === "media" && uploads) return fileInput();
  if (shape.kind !== "string") return numberInput(value);
  const date = shape.format === "date" && dateInput(value);
  return date || textInput(shape, value);
}

/** Whether an empty box can mean the empty text. */
export function isFreeText(shape) {
  return shape.kind === "string" && !shape.format && !writtenFormOf(shape);
}

export function jsonInput(value) {
  const input = el("textarea", { rows: 1, dir: "ltr", class: "json", spellcheck: "false" });
  return typedInto(input, value, writeExact, (text) => {
    const read = parseExact(text);
    if (read === undefined) throw new Error("This is not JSON, or it gives a name twice. Text needs double quotes.");
    return read;
  });
}

// Not type="number", which rounds, and drops what it cannot read. Other text goes as text, for the server to refuse.
function numberInput(value) {
  return typedInto(el("input", { autocomplete: "off" }), value, plainly, (text) => Numeral.of(text.trim()) ?? text);
}

/** Null if a date's control cannot show the value. */
function dateInput(value) {
  const input = el("input", { type: "date", max: "9999-12-31" });
  const control = typedInto(input, value, plainly, (text) => text);
  return value === undefined || input.value === value ? control : null;
}

function textInput(shape, value) {
  const form = writtenFormOf(shape);
  const input = el("textarea", { rows: 1, dir: "auto" });
  // A box knows only \n, so a text that had \r\n throughout gets them back.
  const lineEnd = typeof value === "string" && value.includes("\r\n") && !/(?<!\r)\n/.test(value) ? "\r\n" : "\n";
  const control = typedInto(input, value, plainly, (text) => text.replaceAll("\n", lineEnd));
  const element = form?.picker ? el("div", { class: "with-picker" }, control.element, pickerFor(input, form)) : control.element;
  return { ...control, element, example: form?.example };
}

function typedInto(input, value, show, parse) {
  input.value = value === undefined ? "" : show(value);
  const first = input.value;
  const spelt = el("p", { class: "quiet spelt", dir: "ltr" });
  const spell = () => {
    spelt.textContent = `With its hidden characters: ${visible(input.value)}`;
    spelt.hidden = visible(input.value) === input.value;
    if (spelt.hidden) spelt.replaceChildren();
  };
  input.addEventListener("input", spell);
  spell();
  return {
    element: el("div", {}, input, spelt),
    input,
    read() {
      if (input.validity.badInput) throw new Error("This is not a whole date.");
      return input.value === first ? value : input.value === "" ? undefined : parse(input.value);
    },
  };
}

// Times with no zone have no format, and are known by the one example that their pattern allows.
function writtenFormOf({ format, pattern }) {
  if (format || typeof pattern !== "string") return format && WRITTEN_FORMS.find((form) => form.format === format);
  if (/\)[*+{]/.test(pattern)) return undefined; // A repeated group could take for ever.
  try {
    const allowed = WRITTEN_FORMS.filter(({ example }) => new RegExp(pattern).test(example));
    return allowed.length === 1 && allowed[0].format !== "duration" ? allowed[0] : undefined;
  } catch {
    return undefined;
  }
}

// The text is what is sent, since a picker holds neither an offset nor nanoseconds.
function pickerFor(input, { picker: type, zoned }) {
  const picker = el("input", { type, class: "picker", "aria-label": "Pick" });
  picker.addEventListener("input", () => {
    if (!picker.value) return;
    const seconds = type === "month" ? "" : ":00";
    input.value = picker.value + seconds + (zoned ? offsetAt(type === "time" ? new Date() : new Date(picker.value)) : "");
  });
  return picker;
}

function offsetAt(date) {
  const minutes = Math.abs(date.getTimezoneOffset());
  const twoDigits = (number) => `${Math.floor(number)}`.padStart(2, "0");
  return `${date.getTimezoneOffset() > 0 ? "-" : "+"}${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`;
}

function choiceInput(shape, value) {
  const isGiven = (choice) => writeExact(choice.value) === writeExact(value);
  const choices = value === undefined || shape.choices.some(isGiven) ? shape.choices : [...shape.choices, { value, title: writeExact(value) }];
  const input = el("select", {}, el("option", { value: "" }));
  for (const choice of choices) {
    input.append(el("option", { value: writeExact(choice.value) }, visible(`${choice.title ?? plainly(choice.value)}`) || '""'));
  }
  input.selectedIndex = 1 + choices.findIndex(isGiven);
  return { element: input, input, read: () => (input.value === "" ? undefined : parseExact(input.value)) };
}

function fileInput() {
  const input = el("input", { type: "file", accept: "image/*,audio/*,application/pdf" });
  let reader = null;
  input.addEventListener("change", () => {
    reader = input.files[0] && new FileReader();
    reader?.addEventListener("loadend", () => (input.ariaBusy = null));
    reader?.readAsDataURL(input.files[0]);
    input.ariaBusy = reader ? "true" : null;
  });
  const read = () => {
    if (reader && !reader.result) throw new Error(reader.error ? "This file cannot be read." : "This file is still being read. Try again.");
    return reader?.result;
  };
  return { element: input, input, read };
}
