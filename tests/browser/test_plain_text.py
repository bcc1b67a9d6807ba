from devtools.hosting import hosting

TEXT = "Lições, ¿sí? 課程"


def write(course):
    course.write("docs/a.pt.md", f"# {TEXT}\n")


def assert_legible(visit, address):
    for name in ("a.md", "llms.txt"):
        page = visit(address + name)
        assert page.evaluate("document.characterSet") == "UTF-8"
        assert page.inner_text("body").startswith("# ")
        assert TEXT in page.inner_text("body")


def test_plain_text_is_legible_from_a_host_that_names_no_charset(visit, course):
    write(course)
    course.build()
    with hosting(course.root / "site") as address:
        assert visit(address).request.get(f"{address}llms.txt").headers["content-type"] == "text/plain"
        assert_legible(visit, address)


def test_plain_text_is_legible_under_serve(visit, course):
    write(course)
    with course.serving() as address:
        assert_legible(visit, address)


def test_ascii_needs_no_mark(course):
    course.write("docs/a.pt.md", "# Plain\n")
    course.build()
    assert (course.root / "site/a.md").read_bytes().startswith(b"# Plain\n")
