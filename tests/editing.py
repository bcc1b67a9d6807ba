"""What browser tests do to a snippet's editor."""

from playwright.sync_api import expect


def open_editor(snippet):
    """Presses Edit, and gives the field."""
    snippet.locator(":scope > .controls .edit").click()
    field = snippet.locator(".cm-content")
    expect(field).to_be_focused()
    return field


def set_code(snippet, code):
    """Pastes over all that an open editor holds."""
    field = snippet.locator(".cm-content")
    field.press("Control+a")
    field.evaluate(
        """(field, code) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", code);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        code,
    )


def code_of(snippet):
    """All that would run. CodeMirror draws only the lines near the screen."""
    return snippet.evaluate(
        """async (snippet) => {
            const { openPanel } = await import(document.querySelector("script[src$='playground/buttons.js']").src);
            return (await openPanel(snippet)).code();
        }"""
    )
