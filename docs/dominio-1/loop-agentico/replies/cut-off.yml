replies:
  - stop_reason: max_tokens
    calls:
      - tool: email_customer
        input: {order_id: "4412"}
  - calls:
      - tool: email_customer
        input: {order_id: "4412"}
        input_by_language:
          pt: {text: "Ana, seu pedido foi enviado."}
          en: {text: "Ana, your order has shipped."}
          es: {text: "Ana, tu pedido ya salió."}
