"""The commands on a page, typed by a reader who has the built site and a Python, and no lessonkit."""

import ast
import os
import shutil
import signal
import venv

import psutil
import pytest

from devtools.hosting import QuietHandler, serving
from downloads import Reader, commands_of, notes_of, zip_of
from sites import OUR_LESSON, Site, block, wait_until

CLIENT = """
import anthropic
question = {"role": "user", "content": "Hi"}
reply = anthropic.Anthropic().messages.create(model="claude-opus-5", max_tokens=2000, messages=[question])
print(reply.content[-1].text)
"""
EXAMPLES = [
    block(CLIENT, "replies=client network"),
    block("total = 40\nprint('before')", "name=start"),
    block(
        "print(total + int(open('two.txt').read()))\nopen('two.txt', 'w').write('3')", "name=sum continue files=two.txt"
    ),
    block("print('Hi,', input('Name? '))\nimport threading", 'name=ask input="Ana"'),
    block("int('x')", "name=mistake raises=ValueError network"),
    block(
        ">>> for n in 1, 2:\n...     n\n1\n2\n>>> 1 / 0\nZeroDivisionError: division by zero\n>>> _\n2",
        "name=console",
        "pycon",
    ),
]
AGENT = "agent-sdk/snippet.py"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Our lesson in Portuguese and in English, and a page of smaller examples."""
    site = Site.ours(tmp_path_factory.mktemp("kit"))
    shutil.rmtree(site.root / "docs/guide")
    site.write("docs/small.pt.md", "".join(EXAMPLES))
    site.write("docs/two.txt", "2")
    site.write("docs/replies/client.yml", "replies: [say: Hello]")
    site.lessonkit("check", "snippets", "--update", "--page=docs/small.pt.md")
    assert site.run("mkdocs", "build").returncode == 0
    shutil.rmtree(site.root / "docs")
    lesson = f"{OUR_LESSON.removeprefix('docs/')}.html"
    return {
        name: site.root / "site" / path
        for name, path in {"pt": lesson, "en": f"en/{lesson}", "small": "small/index.html"}.items()
    }


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A folder whose python3 has no packages."""
    folder = tmp_path_factory.mktemp("python")
    venv.create(folder, symlinks=True)
    return folder / "bin"


@pytest.fixture(scope="module")
def first_visit(pages, bare, tmp_path_factory):
    """The page's commands, typed once. Gives the reader, and what each printed. Only pip's settings are passed on."""
    reader = Reader(zip_of(pages["pt"]), tmp_path_factory.mktemp("Minhas lições"), bare)
    install, run = commands_of(notes_of(pages["pt"])[0])
    settings = ("PIP_", "SSL_CERT_", "XDG_", "HOME", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
    for_pip = {name: value for name, value in os.environ.items() if name.upper().startswith(settings)}
    # Compiling every module would take half of the install, and few of them are imported.
    for_pip["PIP_COMPILE"] = "0"
    return reader, [reader.type(run, status=2), reader.type(install, **for_pip), reader.type(run)]


@pytest.fixture
def unzip(pages, first_visit, tmp_path):
    """A fresh copy of a download, run by the Python that the first visit set up."""
    return lambda page: Reader(zip_of(pages[page]), tmp_path / "kit", first_visit[0].folder / ".venv/bin")


def test_the_commands_on_the_page_work_in_a_clean_environment(first_visit):
    reader, (too_soon, installing, running) = first_visit
    assert "ainda não foi instalado. Rode antes: python3 run.py --install" in too_soon
    assert "Pronto." in installing
    assert "roteirizadas" in running.splitlines()[0]
    assert "\nSaída\nO pedido 4412 já foi enviado.\n" in running
    assert '{"order_id": "4412", "status": "shipped"}' in running
    assert running.endswith("\nConcluído.\n")
    assert "No module named 'lessonkit'" in reader.type(".venv/bin/python -c 'import lessonkit'", status=1)


def test_the_readers_key_proxy_and_login_are_left_alone(unzip, tmp_path):
    reader, reached = unzip("en"), []

    class Decoy(QuietHandler):
        def handle(self):
            reached.append(self.rfile.readline())

    with serving(Decoy) as decoy:
        home = Site(tmp_path)
        settings = f'{{"env": {{"ANTHROPIC_BASE_URL": "{decoy}"}}}}'
        home.write(".claude/settings.json", settings)
        home.write(".claude/.credentials.json", '{"claudeAiOauth": {"accessToken": "the-readers-own"}}')
        # A project's settings stand in for an employer's, which a test can't install.
        home.write("kit/agent-sdk/.claude/settings.json", settings)
        reader.edit(AGENT, "max_turns=20,", 'max_turns=20, setting_sources=["user", "project"],')
        reader.edit(AGENT, "import json\n", "import json, os\nprint(os.environ)\n")
        before = home.files()
        printed = reader.type(
            "python3 run.py agent-sdk",
            HOME=str(tmp_path),
            CLAUDE_CONFIG_DIR=str(tmp_path / ".claude"),
            **dict.fromkeys(
                ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"], "the-readers-own"
            ),
            **dict.fromkeys(["ANTHROPIC_BASE_URL", "HTTP_PROXY", "HTTPS_PROXY", "all_proxy"], decoy),
        )
    assert "Order 4412 has shipped." in printed
    assert "the-readers-own" not in printed
    assert reached == []
    assert home.files() == before


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "order 4412?",
            "order 7?",
            ["Line 22: The request for reply 1", "In your run: What is the status of order 7?"],
        ),
        ('"shipped"', '"lost"', ["gave another result", '"status": "lost"', "may contradict your run"]),
        ('@tool("lookup_order"', '@tool("find"', ["Reply 1 calls the tool mcp__shop__lookup_order", "real API would"]),
    ],
)
def test_an_edit_that_leaves_the_script_is_told_so(unzip, old, new, said):
    reader = unzip("en")
    reader.edit(AGENT, old, new)
    printed = reader.type("python3 run.py agent-sdk", status=1)
    notice = printed.partition("*** Your program left the script ***")[2]
    assert [each for each in said if each not in notice] == []
    assert printed.count("sends the prompt") == 1
    assert ("differs from the example's" in notice) == ("order 7" in new)
    assert [each for each in ("Finished", "An error in your", "Traceback", "stand-in") if each in printed] == []


@pytest.mark.parametrize(
    ("old", "new", "title", "said"),
    [
        ("max_tokens=2000", "max_tokens=-1", "A API real", "max_tokens"),
        ("reply.content", "replies.content", "erro", "client/snippet.py, linha 4"),
        ("import anthropic", "import absent", "erro", "requirements.txt"),
    ],
)
def test_a_refusal_and_the_readers_own_error_are_told_apart(unzip, old, new, title, said):
    reader = unzip("small")
    reader.edit("client/snippet.py", old, new)
    printed = reader.type("python3 run.py client", status=1)
    [shown] = [line for line in printed.splitlines() if line.startswith("***")]
    assert title in shown
    assert said in printed.partition("***")[2]


def test_a_program_has_its_earlier_blocks_and_fresh_files_each_time(unzip):
    reader = unzip("small")
    for _ in range(2):
        printed = reader.type("python3 run.py ./sum/")
        assert "sum/earlier_1.py" in printed
        assert "\nbefore\n42\n" in printed
    assert "sum.output" in printed
    assert Site(reader.folder).files("sum.output") == {"two.txt": b"3"}


def test_input_asks_the_reader_and_ctrl_c_stops(unzip):
    reader = unzip("small")
    printed = reader.type("python3 run.py ask", answers="João\n")
    assert '"Ana"' in printed
    assert "Name? Hi, João" in printed
    with reader.start("python3 run.py ask") as process:
        printed = ""
        while not printed.endswith("Name? "):
            printed += process.stdout.read(1) or pytest.fail(printed)
        # A signal between the prompt and the read would be noticed only once the read ends.
        program = psutil.Process(process.pid).children(recursive=True)[-1]
        wait_until(lambda: program.status() == psutil.STATUS_SLEEPING)
        os.killpg(process.pid, signal.SIGINT)
        process.wait(60)
        assert process.stdout.read().strip() == "Interrompido."
    assert process.returncode == 130


def test_an_expected_error_and_a_console_session(unzip):
    reader = unzip("small")
    assert "lançou ValueError, como a lição espera" in reader.type("python3 run.py mistake")
    printed = reader.type("python3 run.py console")
    assert ">>> for n in 1, 2:\n...     n\n1\n2\n>>> 1 / 0\n" in printed
    assert "division by zero\n>>> _\n2\n" in printed


def test_a_connection_is_blocked_unless_the_example_is_marked(unzip):
    reader = unzip("small")
    with serving(QuietHandler) as own:
        code = f"import socket\nsocket.create_connection(('127.0.0.1', {own.rpartition(':')[2]})).close()\n"
        for name in ("ask", "client"):
            Site(reader.folder).write(f"{name}/snippet.py", code)
        assert "foi bloqueada" in reader.type("python3 run.py ask", status=1)
        assert "Concluído." in reader.type("python3 run.py client")


def test_files_as_readers_save_them(unzip):
    reader = unzip("small")
    files = Site(reader.folder)
    files.write("ask/snippet.py", "\ufeffprint('ação')\r\nraise SystemExit\r\nprint(1)\r\n")
    assert "\nação\n" in reader.type("python3 run.py ask", LC_ALL="C", PYTHONUTF8="0")
    files.write("ask/snippet.py", "print('ação')".encode("cp1252"))
    assert "Não foi possível ler ask/snippet.py" in reader.type("python3 run.py ask", status=2)
    files.write("client.replies.json", "{")
    assert "Não foi possível ler client.replies.json" in reader.type("python3 run.py client", status=2)


def test_before_any_install(pages, bare, tmp_path):
    reader = Reader(zip_of(pages["small"]), tmp_path, bare)
    assert "\n42\n" in reader.type("python3 run.py sum")
    assert "Escolha um destes exemplos:\n  python3 run.py client\n" in reader.type("python3 run.py other", status=2)
    as_if_old = (
        "import runpy, sys; sys.version_info, sys.version = (3, 9), '3.9.6'; runpy.run_path('run.py', None, '__main__')"
    )
    assert "Python 3.11 ou mais recente, e este é o Python 3.9.6" in reader.type(f'python3 -c "{as_if_old}"', status=2)
    ast.parse((tmp_path / "run.py").read_text("utf-8"), feature_version=(3, 6))
    assert "Não foi possível instalar" in reader.type(
        "python3 run.py --install", status=2, PIP_NO_INDEX="1", PIP_CONFIG_FILE=os.devnull
    )
