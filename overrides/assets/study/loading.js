// Tells the reader that something is loading, is slow or has failed, and offers another try.

const SLOW_MS = 8000;

// Gives a function that follows a promise. Only the latest promise is reported.
export function loadingNotice(element, retry) {
  const [status, again] = element.children;
  let latest;
  again.onclick = retry;

  return async (loading) => {
    latest = loading;
    function show(state) {
      if (latest !== loading) return;
      status.textContent = element.dataset[state] ?? "";
      // During another try the button stays, so that it keeps the focus.
      if (state !== "loading") again.hidden = !state;
    }
    show("loading");
    const slow = setTimeout(show, SLOW_MS, "slow");
    try {
      await loading;
      show();
    } catch (error) {
      console.warn(error);
      show("failed");
    }
    clearTimeout(slow);
  };
}
