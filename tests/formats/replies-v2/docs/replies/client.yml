version: 2
replies:
  - tokens: 412
  - error: {status: 429, retry_after: 30, message: Slow down.}
  - thinking: Let me look.
    server_calls:
      - tool: web_search
        input_by_language: {en: {query: weather}}
        returns: [{url: "https://example.org/", title: Weather}]
    say: Sunny.
    usage: {input_tokens: 500}
    request_has: Be brief.
  - {calls: [{tool: absent, undeclared: true}], thinking: false, request_lacks: [secret]}
  - {say: Half of this., breaks: error, fork: true}
  - raw: {to: GET /v1/models, body: {data: [], has_more: false}}
