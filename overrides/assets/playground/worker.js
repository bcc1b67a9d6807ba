// Loads Python and the real SDK once, then runs each program from the same clean state.

const MAX_OUTPUT = 50_000;
const HOME = "/home/reader";
const decoder = new TextDecoder();
let printed = 0;
let python;

self.onmessage = async ({ data }) => {
  try {
    python ??= await start(data.runtime, data.sizes);
  } catch (error) {
    console.warn(error);
    return postMessage({ type: "load-failed" });
  }
  postMessage({ type: "running" });
  try {
    printed = 0;
    postMessage({ type: "done", ...JSON.parse(python.run(JSON.stringify(data.job))) });
    python.reset();
  } catch (error) {
    postMessage({ type: "crashed", reason: String(error.message ?? error) });
  }
};

async function start(runtime, sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const get = async (name) => {
    const response = await fetch(`${runtime}${name}?${sizes[name] ?? ""}`);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    return response;
  };
  const unpack = async (name) => {
    const counter = new TransformStream({
      transform(chunk, stream) {
        received += chunk.length;
        postMessage({ type: "progress", share: received / total });
        stream.enqueue(chunk);
      },
    });
    const { body } = await get(`${name}.bin`);
    return new Response(body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  };
  const [{ loadPyodide }, glue, lock, wasm, stdlib, packages, standIn] = await Promise.all([
    import(`${runtime}pyodide.js`),
    ...["glue", "lock", "python", "stdlib", "packages"].map(unpack),
    get("standin.zip").then((response) => response.arrayBuffer()),
  ]);

  // Pyodide fetches these two by address. From here on, nothing in this worker can fetch anything else.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "content-type": "application/wasm" } })
      : new Response(stdlib);
  const pyodide = await loadPyodide({
    indexURL: runtime,
    createPyodideModule: (await import(URL.createObjectURL(new Blob([glue], { type: "text/javascript" })))).default,
    lockFileContents: decoder.decode(lock),
    env: { HOME, PYTHONHASHSEED: "0" },
    jsglobals: Object.create(null),
  });
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.FS.writeFile("/lib/standin.zip", new Uint8Array(standIn));
  pyodide.FS.writeFile("/lib/packages.zip.xz", new Uint8Array(packages));
  const run = pyodide.runPython(`
import gc, lzma, sys, zipfile
gc.disable()
with lzma.open("/lib/packages.zip.xz") as packed, open("/lib/packages.zip", "wb") as unpacked:
    unpacked.write(packed.read())
# Compiled extensions can't be loaded from an archive.
with zipfile.ZipFile("/lib/packages.zip") as archive:
    archive.extractall("/lib/native", [n for n in archive.namelist() if n.startswith(("jiter/", "pydantic_core/"))])
sys.path[:0] = ["/lib/standin.zip", "/lib/native", "/lib/packages.zip"]
from lessonkit.runtimes.browser import program
program.prepare()
program.run`);
  return { run, reset: checkpoint(pyodide) };
}

// Python lives in WebAssembly's memory and its files in Pyodide's, so putting both back is as good as a new process.
function checkpoint(pyodide) {
  const { FS, _module: engine } = pyodide;
  const memory = engine.HEAPU8.slice();
  const paths = (folder) =>
    FS.readdir(folder)
      .filter((name) => name !== "." && name !== ".." && !(folder === "/" && ["dev", "proc"].includes(name)))
      .map((name) => `${folder === "/" ? "" : folder}/${name}`)
      .flatMap((path) => (FS.isDir(FS.lstat(path).mode) ? [...paths(path), path] : [path]));
  const original = new Set(paths("/"));
  const streams = new Set(FS.streams);
  return () => {
    engine.HEAPU8.set(memory);
    engine.HEAPU8.fill(0, memory.length);
    FS.chdir(HOME);
    for (const stream of FS.streams) if (stream && !streams.has(stream)) FS.close(stream);
    for (const path of paths("/").filter((each) => !original.has(each))) {
      FS.isDir(FS.lstat(path).mode) ? FS.rmdir(path) : FS.unlink(path);
    }
  };
}

function write(bytes) {
  if (printed <= MAX_OUTPUT) {
    const text = decoder.decode(bytes.subarray(0, MAX_OUTPUT), { stream: true });
    printed += bytes.length;
    postMessage({ type: "output", text });
    if (printed > MAX_OUTPUT) postMessage({ type: "too-much" });
  }
  return bytes.length;
}
