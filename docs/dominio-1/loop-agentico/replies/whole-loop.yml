replies:
  - calls:
      - tool: lookup_order
        input: {order_id: "4412"}
        result: '{"status": "shipped", "customer_id": "C-17"}'
  - calls:
      - tool: get_customer
        input: {customer_id: C-17}
        result: '{"name": "Ana", "city": "Recife"}'
  - request_has: [shipped, Recife]
    say:
      pt: Sim, Ana. O pedido 4412 está a caminho do Recife.
      en: Yes, Ana. Order 4412 is on its way to Recife.
      es: Sí, Ana. El pedido 4412 va camino a Recife.
