replies:
  - say: "4412"
  - request_has: "4412"
    say:
      pt: Seu pedido 4412 atrasou e sai do depósito em 12 de março.
      en: Your order 4412 is running late and leaves the warehouse on March 12.
      es: Tu pedido 4412 se retrasó y sale del almacén el 12 de marzo.
  - say: "9999"
