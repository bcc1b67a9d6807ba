replies:
  - calls:
      - tool: lookup_order
        input: {order_id: "4412"}
        result: delayed
  - say:
      pt: O pedido 4412 está atrasado.
      en: Order 4412 is delayed.
      es: El pedido 4412 está retrasado.
