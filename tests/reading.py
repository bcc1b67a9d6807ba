"""What browser tests do to a page."""

import re

from sites import ROOT

LESSON = "dominio-1/quatro-formas/"
LESSONS = sorted(f"dominio-1/{page.parent.name}/" for page in ROOT.glob("docs/dominio-1/*/index.pt.md"))
PREFIXES = {"pt": "", "en": "en/", "es": "es/"}

_AXE_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def violations(page, within="html"):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    run = "([within, tags]) => axe.run(within, {runOnly: tags, resultTypes: ['violations']})"
    found = page.evaluate(run, [within, _AXE_TAGS])["violations"]
    return [(each["id"], node["html"][:150], node["failureSummary"]) for each in found for node in each["nodes"][:2]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    # Material lets a keyboard reach code that scrolls only once it has been laid out.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def answer(page, question_id, right=True):
    question = page.locator(f"#q-{question_id}")
    needed = question.get_attribute("data-key").count("1")
    for choice in question.locator(".choice.is-right input" if right else ".choice.is-wrong input").all()[:needed]:
        choice.check()
    question.get_by_role("button").click()
    return question


def counts(score):
    """Right, wrong and unanswered, as a score's words give them."""
    score.locator("small").wait_for()
    return tuple(map(int, re.findall(r"\d+", score.locator("small").inner_text())))


def storage(page):
    return page.evaluate("({ ...localStorage })")


def listen(page, trouble, origin):
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    # Leaving a page cancels what it is still fetching, such as its icon.
    page.on("requestfailed", lambda request: request.failure == "net::ERR_ABORTED" or trouble.append(request.url))
    page.on(
        "response", lambda response: (response.ok and response.url.startswith(origin)) or trouble.append(response.url)
    )
