// Fetches the runtime's files, and an example's. A browser may have cached one that was cut short, so each is checked.

// The worker replaces its own `fetch` once Python starts.
const fetch = self.fetch.bind(self);

// Gives the content of each { address, size, isPacked? }. One that is packed is gzip, and is unpacked.
export function download(files, onProgress) {
  const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
  const total = sum(files.map(({ size }) => size));
  const received = files.map(() => 0);

  async function get({ address, size, isPacked }, index, cache) {
    const response = await fetch(address, { cache });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    received[index] = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      received[index] += part.value.length;
      onProgress(sum(received) / total);
    }
    if (received[index] !== size) throw new Error(`${address}: ${received[index]} of ${size} bytes`);
    const bytes = new Uint8Array(size);
    let offset = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    // Unpacking also tests gzip's checksum.
    return isPacked ? unpack(bytes) : bytes;
  }

  return Promise.all(files.map((file, index) => get(file, index, "default").catch(() => get(file, index, "reload"))));
}

async function unpack(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
