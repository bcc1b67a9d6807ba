// Records the time and the random bytes that Python is given, so that a replayed program takes the same path.
// Pyodide gets both from the three functions that are wrapped here.

const realNow = performance.now.bind(performance);
let tracks;
let skipped = 0;

// Readings that repeat are counted, since a busy loop can take millions.
function taped(name, read) {
  if (!tracks) return read();
  tracks[name] ??= { values: [], counts: [], index: 0, used: 0 };
  const track = tracks[name];
  if (track.used === track.counts[track.index] && track.index < track.values.length - 1) {
    track.index++;
    track.used = 0;
  }
  if (track.used < track.counts[track.index]) {
    track.used++;
    return track.values[track.index];
  }
  const value = read();
  if (value !== track.values.at(-1)) {
    track.index = track.values.push(value) - 1;
    track.used = 0;
  }
  track.counts[track.index] = ++track.used;
  return value;
}

const realDate = Date.now;
const realRandom = crypto.getRandomValues.bind(crypto);
Date.now = () => taped("date", realDate);
performance.now = () => taped("clock", () => realNow() + skipped);
crypto.getRandomValues = (/** @type {any} */ view) => {
  view.set(taped("random", () => realRandom(view).slice()).subarray(0, view.length));
  return view;
};

// Calls `action` with the tape rewound. A new tape is an empty object.
export function withTape(tape, action) {
  for (const track of Object.values(tape)) Object.assign(track, { index: 0, used: 0 });
  tracks = tape;
  try {
    return action();
  } finally {
    tracks = undefined;
  }
}

// A worker can only block by spinning, unless the page has headers that a static host doesn't send.
export function sleep(seconds) {
  const end = realNow() + seconds * 1000;
  while (realNow() < end);
}

export function skip(seconds) {
  skipped += seconds * 1000;
}
