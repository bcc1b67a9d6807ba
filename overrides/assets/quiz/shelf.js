// One kind of stored thing. Each id has an entry of its own, so two tabs or one damaged value can't cost the rest.
import { root } from "../page.js";

// Storage can be denied or full, and what it holds can be damaged.
function safely(use) {
  try {
    return use(localStorage) ?? true;
  } catch {
    return false;
  }
}

// By id, what has been worked out from the entries. Reading 2,000 of them is slow on a phone.
export const derived = new Map();

export function shelf(kind, version) {
  // Several sites may share an origin.
  const prefix = `lessonkit:${kind}:${version}:${root.pathname}:`;
  return {
    get: (id) => safely((storage) => JSON.parse(storage.getItem(prefix + id)) ?? false),
    set: (id, value) => safely((storage) => storage.setItem(prefix + id, JSON.stringify(value))),
    remove: (id) => safely((storage) => storage.removeItem(prefix + id)),
    ids: () =>
      (safely(Object.keys) || []).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])),
  };
}

let isPending = false;

// Once for all that one action changes, such as the end of an exam.
export function announce() {
  if (isPending) return;
  isPending = true;
  queueMicrotask(() => {
    isPending = false;
    dispatchEvent(new Event("progress-changed"));
  });
}

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  derived.clear();
  announce();
});
// An import in another tab writes thousands of entries.
let timer;
addEventListener("storage", () => {
  derived.clear();
  clearTimeout(timer);
  timer = setTimeout(announce, 50);
});
