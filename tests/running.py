"""Running a program in a lesson's page, with any script, in any browser."""

# Draws in the first snippet's results. `outcome` is set when the run ends.
START = """async (job) => {
  const assets = new URL(".", document.querySelector("script[src$='assets/site.js']").src);
  await (await import(`${assets}page.js`)).loadStrings();
  const { run } = await import(`${assets}playground/run.js`);
  window.outcome = window.phase = null;
  const results = document.querySelector(".snippet .results");
  window.handle = run({ replies: [], input: "", ...job }, results, ({ phase }) => (window.phase = phase));
  window.handle.done.then((outcome) => (window.outcome = outcome));
}"""

CALL = {"calls": [{"tool": "lookup", "input": {"order": "4412"}, "result": "shipped"}]}

ASYNC_REPLIES = [
    {"when": "first", "say": "One."},
    {"when": "second", "error": {"status": 529}},
    {"when": "second", "say": "Two."},
    {"say": "In small parts."},
    CALL,
    {"say": "Shipped."},
]
ASYNC_PROGRAM = """\
import asyncio
import anthropic

def request(text):
    return dict(model="claude-opus-5", max_tokens=100, messages=[{"role": "user", "content": text}])

@anthropic.beta_async_tool
async def lookup(order: str) -> str:
    "Look up an order."
    await asyncio.sleep(0.01)
    return "shipped"

async def later(seconds, text):
    await asyncio.sleep(seconds)
    print(text)

async def main():
    async with asyncio.TaskGroup() as group:
        group.create_task(later(0.3, "slow"))
        group.create_task(later(0, "quick"))
    try:
        async with asyncio.timeout(0.01):
            await asyncio.Event().wait()
    except TimeoutError:
        print("late")
    async with anthropic.AsyncAnthropic() as client:
        replies = await asyncio.gather(*(client.messages.create(**request(text)) for text in ("second", "first")))
        print(*(reply.content[-1].text for reply in replies))
        async with client.messages.stream(**request("a")) as stream:
            print("".join([text async for text in stream.text_stream]))
        reply = await client.beta.messages.tool_runner(tools=[lookup], **request("b")).until_done()
        print(reply.content[-1].text)
    return await asyncio.to_thread(input, "Name? ")

print(asyncio.run(main()), asyncio.run(asyncio.sleep(0, "again")))
"""
ASYNC_OUTPUT = "quick\nslow\nlate\nTwo. One.\nIn small parts.\nShipped.\nName? Zoë\nZoë again"
