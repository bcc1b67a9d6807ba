import threading

from devtools.hosting import QuietHandler, free_port, serving

STATUSES = {
    "fine": 200,
    "aç%20ão": 200,
    "dead": 404,
    "moved": 301,
    "detour": 302,
    "moved-dead": 301,
    "limited": 429,
    "down": 503,
}


def test_tells_dead_from_moved_from_not_checked(course):
    over, visits = threading.Event(), []

    class Outside(QuietHandler):
        def do_GET(self):
            name = self.path[1:]
            visits.append(name)
            if name == "slow":
                over.wait(20)
            self.send_response(STATUSES.get(name, 200))
            self.send_header("location", "/dead" if name == "moved-dead" else "/fine")
            self.send_header("content-length", "0")
            self.end_headers()

    with serving(Outside) as origin:
        links = {name: f"{origin}/{name}" for name in [*STATUSES, "slow"]} | {
            "closed": f"http://127.0.0.1:{free_port()}"
        }
        course.write("docs/links.pt.md", "".join(f"[a]({link})\n" for link in links.values()))
        # Before going online, make sure that the site has no outside link but these.
        assert course.check("links")["summaries"]["links"].startswith(f"0 problems; {len(links)} outside links not")
        assert visits == []
        report = course.check("links", "--online", "--timeout", "2")
        over.set()

    def verdicts(kind):
        return {list(links)[each["line"] - 1]: " ".join(each["message"].split()[3:5]) for each in report[kind]}

    unchecked = dict.fromkeys(["limited", "down", "slow", "closed"], "could not")
    assert verdicts("problems") == {"dead": "is dead:", "moved-dead": "is dead:", **unchecked}
    assert verdicts("notices") == {"moved": "has moved"}
    assert report["summaries"]["links"].endswith("3 fine, 1 moved, 2 dead, 4 could not be checked")


def test_asks_for_an_address_as_a_browser_would(course):
    visits = []

    class Outside(QuietHandler):
        def do_GET(self):
            visits.append(self.path)
            self.send_response(404 if "dead" in self.path else 200)
            self.send_header("content-length", "0")
            self.end_headers()

    sent = {
        "?a=1&copy=2": "/?a=1&copy=2",
        "/b?c=d&amp;amp;e": "/b?c=d&amp;e",
        "/f/../g": "/g",
        "/h/./../dead?i": "/dead?i",
    }
    with serving(Outside) as origin:
        course.write("docs/links.pt.md", "".join(f"[a]({origin}{written})\n" for written in sent))
        assert course.check("links")["summaries"]["links"].startswith(f"0 problems; {len(sent)} outside links not")
        problem = course.only_problem("links", "--online")
    assert problem.startswith(f"docs/links.pt.md:4: the link {origin}/h/./../dead?i is dead")
    assert sorted(visits) == sorted(sent.values())
