replies:
  - refused: tool_use_id
