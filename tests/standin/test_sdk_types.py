import re
import subprocess
import sys
from pathlib import Path

import lessonkit.standin
from sites import ENVIRONMENT

# Each type's name and fields, and those of all the types inside it.
DESCRIBE = """
import sys
from typing import get_args
from typing_extensions import get_type_hints, is_typeddict
from lessonkit.standin.sdk_types import sdk_type

seen = set()

def describe(shape):
    print(repr(shape).replace("_lessonkit_anthropic", "anthropic").split(" at 0x")[0])
    fields = get_type_hints(shape, include_extras=True) if is_typeddict(shape) and shape not in seen else {}
    seen.update([shape] if fields else [])
    print(*fields)
    for inner in (*fields.values(), *get_args(shape)):
        describe(inner)

for path in sys.argv[1:]:
    describe(sdk_type(path))
print("anthropic" in sys.modules)
"""


def python(code, *arguments, cwd=None):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.check_output(command, env=ENVIRONMENT, text=True, cwd=cwd).splitlines()


def test_the_types_are_the_sdk_s_own_and_come_without_it():
    source = "".join(file.read_text("utf-8") for file in Path(lessonkit.standin.__file__).parent.rglob("*.py"))
    paths = sorted(set(re.findall(r'"((?:[a-z_]+\.)+[A-Z]\w+)"', source)))
    paths += [f"{beta}message_create_params.MessageCreateParamsStreaming" for beta in ("", "beta.")]
    assert "beta.sessions.event_send_params.EventSendParams" in paths
    *alone, was_loaded = python(DESCRIBE, *paths)
    assert was_loaded == "False"
    assert python("import anthropic" + DESCRIBE, *paths) == [*alone, "True"]


def test_an_sdk_whose_types_need_their_package_is_loaded_whole(tmp_path):
    types = tmp_path / "anthropic/types"
    types.mkdir(parents=True)
    (types.parent / "__init__.py").write_text("")
    (types / "__init__.py").write_text("Name = int")
    (types / "model.py").write_text("from . import Name as Model")
    assert python(DESCRIBE, "model.Model", cwd=tmp_path) == ["<class 'int'>", "", "True"]
