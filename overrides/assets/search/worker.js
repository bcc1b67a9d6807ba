// Searches off the page's thread. After any failure the dialog starts a new worker, which remembers nothing of it.
import { connect } from "./index.js";
import { resultsFor } from "./results.js";

let ready;
const fail = () => postMessage({ failed: true });

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail();
});

addEventListener("message", async ({ data: { address, language, query } }) => {
  ready ??= connect(address, fail);
  await ready;
  postMessage({ query, results: await resultsFor(query, language) });
});
