replies:
  - calls:
      - tool: refund_order
        input: {order_id: "4412", amount: 450}
        result: refunded
      - tool: refund_order
        input: {order_id: "4412", amount: 450}
        error: "[...]"
  - say:
      pt: Reembolsei R$ 450. O restante depende de uma pessoa.
      en: I refunded $450. The rest needs a person.
      es: Reembolsé $450. El resto depende de una persona.
