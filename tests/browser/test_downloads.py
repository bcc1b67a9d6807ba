from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from downloads import Reader
from reading import LESSON, scrolls_sideways, violations


@pytest.mark.parametrize("script", [True, False])
def test_on_a_phone_the_note_unfolds_and_gives_the_program_on_the_page(visit, home, tmp_path, script):
    page = visit(f"{home}es/{LESSON}", 375, java_script_enabled=script)
    page.locator(".tabbed-labels label", has_text="Agent SDK").first.click()
    snippet = page.locator(".snippet:has(.snippet-note):visible")
    link = snippet.get_by_role("link", name="Descarga los ejemplos")
    expect(link).to_be_hidden()
    snippet.get_by_text("Ejecútalo en tu equipo").click()
    with page.expect_download() as started:
        link.click()
    assert started.value.suggested_filename == "dominio-1-quatro-formas-es-kit.zip"
    with ZipFile(started.value.path()) as files:
        assert files.read("agent-sdk/snippet.py").decode() == snippet.locator(".highlight code").text_content()
    if script:
        assert not scrolls_sideways(page)
        assert violations(page) == []
        command = snippet.get_by_text("python3 run.py agent-sdk").text_content()
        assert "El pedido 4412 ya fue enviado." in Reader(started.value.path(), tmp_path).type(command)
