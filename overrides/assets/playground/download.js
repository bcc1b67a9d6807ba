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
    received[index] = 0;
    const counted = response.body.pipeThrough(
      new TransformStream({
        transform(chunk, output) {
          received[index] += chunk.length;
          onProgress(sum(received) / total);
          output.enqueue(chunk);
        },
      }),
    );
    // Unpacking also tests gzip's checksum.
    const content = isPacked ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
    const bytes = new Uint8Array(await new Response(content).arrayBuffer());
    if (received[index] !== size) throw new Error(`${address}: ${received[index]} of ${size} bytes`);
    return bytes;
  }

  return Promise.all(files.map((file, index) => get(file, index, "default").catch(() => get(file, index, "reload"))));
}
