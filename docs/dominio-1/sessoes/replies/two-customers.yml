replies:
  - say: ok
  - request_lacks: Ana
    say: ok
  - request_has: Diego
    request_lacks: Ana
    say:
      pt: O seu pedido é o 4411.
      en: Your order number is 4411.
      es: Tu pedido es el 4411.
  - request_has: Ana
    request_lacks: Diego
    say:
      pt: O seu pedido é o 4412.
      en: Your order number is 4412.
      es: Tu pedido es el 4412.
