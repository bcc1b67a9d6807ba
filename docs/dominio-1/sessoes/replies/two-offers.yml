replies:
  - say: ok
  - fork: true
    say:
      pt: Sentimos muito. Podemos devolver o valor integral do pedido 4412.
      en: We are sorry. We can refund order 4412 in full.
      es: Lo sentimos. Podemos devolverte el importe total del pedido 4412.
  - fork: true
    request_lacks:
      pt: oferta de reembolso
      en: offer of a refund
      es: oferta de reembolso
    say:
      pt: Sentimos muito. Podemos reenviar o pedido 4412, sem custo.
      en: We are sorry. We can send order 4412 again, at no cost.
      es: Lo sentimos. Podemos reenviarte el pedido 4412, sin costo.
