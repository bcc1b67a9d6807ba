"""What an author sees in the browser while `mkdocs serve` runs."""

from playwright.sync_api import expect

from sites import Site


def test_a_saved_page_reloads_in_place_and_search_finds_its_words(visit, tmp_path):
    site = Site.course(tmp_path)
    site.write("docs/long.pt.md", "# Long\n" + "".join(f"\n## Part {n}\n\nText {n}.\n" for n in range(60)))
    with site.serving() as address:
        page = visit(f"{address}long/")
        heading = page.locator("#part-30")
        heading.evaluate("heading => scrollBy(0, heading.getBoundingClientRect().top - 200)")
        top = heading.bounding_box()["y"]

        site.edit("docs/long.pt.md", "Text 2.", "Above.\n\n" * 10 + "Zebrafish.")
        expect(page.get_by_text("Zebrafish.")).to_be_attached()
        page.wait_for_function(
            "top => Math.abs(document.querySelector('#part-30').getBoundingClientRect().top - top) < 3", arg=top
        )

        page.locator("#search-button").click()
        page.locator("dialog input").fill("zebrafish")
        expect(page.locator("dialog a", has_text="Long").first).to_be_visible()
