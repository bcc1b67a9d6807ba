version: 2
replies:
- calls:
  - tool: Agent
    input:
      subagent_type: shipping
      description: shipping
      prompt: Check shipping
      run_in_background: true
  - tool: Agent
    input:
      subagent_type: billing
      description: billing
      prompt: Check billing
      run_in_background: true
- when: Check shipping
  calls:
  - tool: mcp__shop__look
    input:
      id: shipping
  request_lacks: '7731'
- when: Check shipping
  say: shipping is fine
- when: Check billing
  calls:
  - tool: mcp__shop__look
    input:
      id: billing
  request_lacks: '7731'
- when: Check billing
  say: billing is fine
- say: Started
- say: One is in
  request_lacks: billing is fine
- say: Both are fine
  request_has: billing is fine
