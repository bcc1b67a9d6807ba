replies:
  - calls:
      - tool: refund_order
        input: {order_id: "4412"}
        result: refunded
  - say:
      pt: O pedido 4412 foi reembolsado.
      en: Order 4412 has been refunded.
      es: El pedido 4412 fue reembolsado.
