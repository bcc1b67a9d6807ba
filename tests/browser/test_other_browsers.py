"""A short visit in Firefox and in WebKit. Everything else is tested in Chromium."""

import pytest
from selenium.common.exceptions import ElementClickInterceptedException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from devtools.other_browsers import ENGINES
from reading import LESSON
from running import ASYNC_OUTPUT, ASYNC_PROGRAM, ASYNC_REPLIES, START

# Selenium's WebKit driver sets off a warning of Selenium's own.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

IS_DARK = """const [red, green, blue] = getComputedStyle(arguments[0])[arguments[1]].match(/[\\d.]+/g).map(Number);
return red + green + blue < 384"""


class Reader:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what, seconds=30):
        wait = WebDriverWait(self.driver, seconds, 0.1, [ElementClickInterceptedException])
        return wait.until(lambda _: condition(), f"Waited for {what}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: [each for each in self.all(selector) if each.is_displayed()], selector)[0]

    def text(self, selector):
        return self.driver.execute_script("return document.querySelector(arguments[0])?.textContent.trim()", selector)

    def click(self, selector):
        def click():
            # Left to itself, the driver scrolls an element to where the header covers it.
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
            element.click()
            return True

        element = self.find(selector)
        self.until(click, f"{selector} to take a click")


@pytest.fixture(params=ENGINES)
def engine(request):
    if not ENGINES[request.param].is_installed():
        pytest.skip(ENGINES[request.param].how_to_install)
    return request.param


@pytest.fixture
def reader(engine, home, tmp_path_factory):
    """A new browser for each test, since the site remembers answers and the open tab."""
    with ENGINES[engine].launch(tmp_path_factory.mktemp(engine)) as driver:
        driver.set_page_load_timeout(60)
        driver.get(f"{home}en/{LESSON}")
        yield Reader(driver)


def test_reading(reader):
    run = reader.driver.execute_script
    assert reader.find("h1").text
    assert not run("return document.documentElement.scrollWidth > innerWidth")
    assert run(IS_DARK, reader.find(".page p"), "color")
    assert run(IS_DARK, reader.find(".diagram .node text"), "fill")
    assert not run(IS_DARK, reader.find(".diagram .node rect"), "fill")

    second = reader.all(".tabbed-set .tabbed-block")[1]
    assert not second.is_displayed()
    reader.click(".tabbed-labels label:nth-of-type(2)")
    reader.until(second.is_displayed, "the second tab")


def test_an_answer_is_judged_and_kept(reader):
    question = "#q-silent-limit"
    reader.click(f"{question} .choice.is-right label")
    reader.click(f"{question} .controls button")
    reader.until(lambda: reader.text(f"{question} [role=status]") == "You got it.", "the verdict")
    reader.driver.refresh()
    assert reader.find(f"{question}.answered .is-right .why").text


def test_programs_run_and_can_be_asynchronous_and_ask(reader):
    snippet = ".snippet[data-run]"
    status, output = f"{snippet} > .controls [role=status]", f"{snippet} .output samp"
    reader.click(f"{snippet} .run")
    reader.until(lambda: reader.text(status), "the run to start")
    reader.until(lambda: not reader.text(status).endswith("…"), "the run to end", 120)
    assert (reader.text(status), reader.text(output)) == ("Finished.", "Order 4412 has shipped.")

    reader.driver.execute_script(f"({START})(arguments[0])", {"code": ASYNC_PROGRAM, "replies": ASYNC_REPLIES})
    reader.find(f"{snippet} form input").send_keys("Zoë", Keys.ENTER)
    outcome = reader.until(lambda: reader.driver.execute_script("return window.outcome"), "the second run to end")
    assert (outcome["message"], reader.text(output)) == ("Finished.", ASYNC_OUTPUT)
