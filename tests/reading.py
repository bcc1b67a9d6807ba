"""What browser tests do to a page."""

from sites import ROOT

LESSON = "dominio-1/quatro-formas/"
PREFIXES = {"pt": "", "en": "en/", "es": "es/"}

_AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def violations(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", _AXE_TAGS)["violations"]
    return [(each["id"], node["html"][:150], node["failureSummary"]) for each in found for node in each["nodes"][:2]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")


def answer(page, question_id, right=True):
    question = page.locator(f"#q-{question_id}")
    needed = question.get_attribute("data-key").count("1")
    for choice in question.locator(".choice.is-right input" if right else ".choice.is-wrong input").all()[:needed]:
        choice.check()
    question.get_by_role("button").click()
    return question


def listen(page, trouble, origin):
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    # Leaving a page cancels what it is still fetching, such as its icon.
    page.on("requestfailed", lambda request: request.failure == "net::ERR_ABORTED" or trouble.append(request.url))
    page.on(
        "response", lambda response: (response.ok and response.url.startswith(origin)) or trouble.append(response.url)
    )
