// Packs the browser's Python runtime. Usage: node runtime.mjs PACKAGES OUT
// The packing itself runs in Pyodide, because bytecode has to come from the Python that will load it.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const [packages, out] = process.argv.slice(2);
const distribution = (name) => new URL(name, import.meta.resolve("pyodide/package.json"));

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"), {
  globals: pyodide.toPy({ __name__: "__main__" }),
});

// Compressed here, so that the size on the Run button holds on any host. No host unpacks a ".bin".
const write = (name, bytes) => writeFileSync(join(out, `${name}.bin`), gzipSync(bytes, { level: 9 }));
write("python", readFileSync(distribution("pyodide.asm.wasm")));
write("glue", readFileSync(distribution("pyodide.asm.mjs")));
write("stdlib", pyodide.FS.readFile("/tmp/stdlib.zip"));
write("packages", pyodide.FS.readFile("/tmp/packages.zst"));
copyFileSync(distribution("pyodide.mjs"), join(out, "pyodide.js"));
writeFileSync(join(out, "../runtime-modules.txt"), pyodide.FS.readFile("/tmp/modules.txt"));
const { info } = JSON.parse(readFileSync(distribution("pyodide-lock.json"), "utf8"));
write("lock", JSON.stringify({ info, packages: {} }));
