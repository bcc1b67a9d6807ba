// Bundles each module in vendor/, which a site then has in assets/vendor/. Usage: node bundle.mjs OUT
// tsconfig.json takes the same modules for the bundles' types.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const out = resolve(process.argv[2]);
const entries = fileURLToPath(new URL("vendor", import.meta.url));

for (const entry of readdirSync(entries).filter((name) => name.endsWith(".js"))) {
  const notices = `${basename(entry, ".js")}.LICENSE.txt`;
  const { metafile } = buildSync({
    entryPoints: [join(entries, entry)],
    outdir: out,
    bundle: true,
    minify: true,
    format: "esm",
    target: "safari15.4",
    banner: { js: `/*! Licences: ${notices} */` },
    metafile: true,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const texts = [...new Set(folders)].sort().map((folder) => {
    const read = (name) => readFileSync(join(folder, name), "utf8");
    const { name, version } = JSON.parse(read("package.json"));
    return `${name} ${version}\n\n${read("LICENSE")}`;
  });
  writeFileSync(join(out, notices), texts.join("\n\n"));
}
