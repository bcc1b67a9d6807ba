"""For the weekly job: says which of the SDK's models the stand-in's table doesn't know."""

from anthropic.types import Model

from lessonkit.standin.models import MODELS
from lessonkit.standin.shapes import literals

if unknown := [name for name in literals(Model) if name not in MODELS]:
    where = "file=scripts/lessonkit/standin/models.py,title=Models with no rules"
    print(f"::warning {where}::No refusal that depends on the model applies to: {', '.join(unknown)}")
