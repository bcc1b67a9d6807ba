replies:
  - calls:
      - tool: mcp__shop__lookup_order
        input: {order_id: "4412", customer_id: C-17}
        result: "not_found: C-7[...]"
  - request_has:
      pt: A consulta usa o cliente autenticado, C-7.
      en: This used the signed-in customer, C-7.
      es: Se usó el cliente autenticado, C-7.
    say:
      pt: Não encontrei o pedido 4412 na conta em que você entrou.
      en: I couldn't find order 4412 in the account you're signed in to.
      es: No encontré el pedido 4412 en la cuenta con la que iniciaste sesión.
