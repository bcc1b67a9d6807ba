# No 'result': the runner stops before it sends one.
replies:
  - calls:
      - tool: lookup_order
        input: {order_id: "4412"}
