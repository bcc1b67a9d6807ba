replies:
  - calls:
      - tool: mcp__shop__refund_order
        input: {order_id: "4412", amount: 900}
        result: refunded
  - say:
      pt: Reembolsei os R$ 900.
      en: I refunded the $900.
      es: Reembolsé los $900.
  - calls:
      - tool: mcp__shop__refund_order
        input: {order_id: "4412", amount: 900}
        error: "[...]"
  - say:
      pt: Não consegui fazer o reembolso agora.
      en: I couldn't make the refund just now.
      es: No pude hacer el reembolso en este momento.
