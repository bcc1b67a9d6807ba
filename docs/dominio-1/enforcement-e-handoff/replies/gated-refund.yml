replies:
  - calls:
      - tool: refund_order
        input: {order_id: "4412"}
        error:
          pt: Verifique o dono com get_customer e tente de novo.
          en: Verify the owner with get_customer, then try again.
          es: Verifica al titular con get_customer y reintenta.
  - calls:
      - tool: get_customer
        input: {customer_id: C-17, pin: "7391"}
        result: verified
  - calls:
      - tool: refund_order
        input: {order_id: "4412"}
        result: refunded
  - say:
      pt: O pedido 4412 foi reembolsado.
      en: Order 4412 has been refunded.
      es: El pedido 4412 fue reembolsado.
