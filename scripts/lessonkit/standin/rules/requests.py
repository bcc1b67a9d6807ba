"""Rules on headers, sizes and batches."""

import re

from lessonkit.core.problem import suggest
from lessonkit.standin.harness import is_harness
from lessonkit.standin.protocol import Json, Refusal, Request
from lessonkit.standin.rules.table import Refusals, rule
from lessonkit.standin.sdk_types import sdk_type
from lessonkit.standin.shapes import literals

AGENTS_BETA = "managed-agents-2026-04-01"
# The SDK's list lacks some that it sends itself, and those that the API still takes though they do nothing now.
_UNLISTED_BETAS = {
    *("advanced-tool-use-2025-11-20", "cache-diagnosis-2026-04-07", "effort-2025-11-24", "files-api-2025-04-14"),
    *("extended-cache-ttl-2025-04-11", "fine-grained-tool-streaming-2025-05-14", "mcp-tunnels-2026-05-19"),
    *("message-batches-2024-09-24", "oauth-2025-04-20", "oidc-federation-2026-04-01", "pdfs-2024-09-25"),
    *(
        "prompt-caching-2024-07-31",
        "skills-2025-10-02",
        "token-counting-2024-11-01",
        "token-efficient-tools-2025-02-19",
    ),
}
_MAX_BYTES = {
    "POST /v1/messages": 32 << 20,
    "POST /v1/messages/count_tokens": 32 << 20,
    "POST /v1/messages/batches": 256 << 20,
}


def needs_beta(request: Request, field: str, *betas: str) -> Refusals:
    if request.betas.isdisjoint(betas):
        yield Refusal(field, f"needs the beta header '{betas[0]}'", f'Add betas=["{betas[0]}"] to the call.')


@rule("request", "api/errors", "No API key", 401)
def api_key(request: Request) -> Refusals:
    if not (request.headers.get("x-api-key") or request.headers.get("authorization")):
        yield Refusal("x-api-key", "this header is required")


@rule("request", "api/versioning", "No `anthropic-version` header")
def api_version(request: Request) -> Refusals:
    if "anthropic-version" not in request.headers:
        yield Refusal("anthropic-version", "this header is required")


@rule("request", "api/errors", "A request over 32 MB, or a batch over 256 MB", 413)
def request_size(request: Request) -> Refusals:
    if request.size > (most := _MAX_BYTES.get(request.endpoint, request.size)):
        yield Refusal("body", f"is over {most >> 20} MB")


@rule("request", "api/beta-headers", "A beta that doesn't exist")
def unknown_beta(request: Request) -> Refusals:
    known = {*literals(sdk_type("anthropic_beta_param.AnthropicBetaParam")), *_UNLISTED_BETAS}
    for beta in () if is_harness(request) else sorted(request.betas - known):
        yield Refusal("betas", f"unknown beta '{beta}'", suggest(beta, known), value=beta)


@rule("request", "managed-agents/reference", "Managed Agents without its beta")
def agents_beta(request: Request) -> Refusals:
    if re.match(r"/v1/(agents|environments|sessions)\b", request.path):
        yield from needs_beta(request, request.path.partition("?")[0], AGENTS_BETA)


@rule(
    "batch",
    "build-with-claude/batch-processing",
    "A batch with a malformed or repeated `custom_id`, or over 100,000 requests",
)
def batch_ids(body: Json) -> Refusals:
    if len(body["requests"]) > 100_000:
        yield Refusal("requests", "a batch holds up to 100,000")
    seen = set()
    for index, name in enumerate(each["custom_id"] for each in body["requests"]):
        if name in seen or not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name):
            yield Refusal(
                f"requests.{index}.custom_id", "must be unique, and 1 to 64 of a-z, A-Z, 0-9, _ and -", value=name
            )
        seen.add(name)
