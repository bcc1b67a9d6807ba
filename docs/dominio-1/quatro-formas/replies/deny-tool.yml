replies:
  - calls:
      - tool: delete_order
        input: {order_id: "4412"}
        error:
          pt: A pessoa não aprovou.
          en: The person did not approve.
          es: La persona no lo aprobó.
  - say:
      pt: Não apaguei o pedido 4412, porque a ação não foi aprovada.
      en: I didn't delete order 4412, because the action wasn't approved.
      es: No borré el pedido 4412, porque la acción no fue aprobada.
