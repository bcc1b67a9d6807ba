replies:
  - calls:
      - tool: lookup_order
        input: {order_id: "4412"}
        result: processing
  # No 'result': the runner stops before it sends this one.
  - calls:
      - tool: lookup_order
        input: {order_id: "4412"}
