// Fetches the runtime's files. A browser may have cached one that was cut short, so each is checked.

// Gives each file's content by its name. A ".bin" is gzip, and is unpacked.
export async function download(runtime, sizes, onProgress) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const received = {};

  async function get(name, cache) {
    const response = await fetch(`${runtime}${name}?${sizes[name]}`, { cache });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    received[name] = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      received[name] += part.value.length;
      onProgress(Object.values(received).reduce((sum, size) => sum + size) / total);
    }
    if (received[name] !== sizes[name]) throw new Error(`${name}: ${received[name]} of ${sizes[name]} bytes`);
    const bytes = new Uint8Array(received[name]);
    let offset = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    // Unpacking also tests gzip's checksum.
    return name.endsWith(".bin") ? unpack(bytes) : bytes;
  }

  const entry = async (name) => [name, await get(name, "default").catch(() => get(name, "reload"))];
  return Object.fromEntries(await Promise.all(Object.keys(sizes).map(entry)));
}

async function unpack(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
